#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "viennacl_ext/io/table_layout.hpp"

namespace viennacl::ext::io {

using column_list = std::vector<std::size_t>;

/// Delimited text or a .npy matrix whose header has been read. Every reader of tables chooses its
/// columns from one, and then reads those. Failures are file_errors.
class table {
 public:
  /// `name` is for messages, and must outlive the table, as must the bytes.
  table(std::string_view bytes, std::string_view name, const table_options& options,
        const table_hints& hints = {});

  /// 0 if the file has neither rows nor a header.
  std::size_t width() const { return array_ ? array_->columns() : layout_.rows.width; }
  bool has_header() const { return !layout_.names.empty(); }
  bool header_is_comment() const { return layout_.header_is_comment; }
  bool is_between(char delimiter) const { return layout_.rows.scanner.rules().has(delimiter); }
  /// Empty without a header.
  std::string_view name_of(std::size_t column) const;
  /// Its name, or else its number from 1.
  std::string shown(std::size_t column) const;
  bool holds_numbers(std::size_t column) const { return array_ || layout_.holds_numbers[column]; }
  bool holds_dictionaries(std::size_t column) const;
  /// None for an array.
  std::span<const std::string_view> first_row() const { return layout_.first_row; }

  /// All but a first column without a name, which is how data frames write their row numbers.
  column_list data_columns() const;
  /// Those of them whose names pass a test.
  column_list columns_named(const std::function<bool(std::string_view)>& test) const;
  /// By their names, or numbers from 1, which came from `option`.
  column_list find(std::span<const std::string> wanted, std::string_view option) const;
  /// Those of table_options::columns.
  const column_list& chosen() const { return chosen_; }
  /// Fails unless there are none of those, or from `least` to `most`.
  void require_chosen(std::size_t least, std::size_t most, std::string_view meaning) const;

  column_data read(column_request request) const;
  /// The roles that have columns, and then any others as "unread".
  std::vector<column_use> uses(
      std::initializer_list<std::pair<std::string_view, column_list>> roles) const;

  /// Names the header's line, or the first row's.
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  std::size_t find_one(const std::string& wanted, std::string_view option) const;
  std::string listed(const column_list& columns) const;

  std::string_view name_;
  std::optional<npy_matrix> array_;
  table_layout layout_;
  column_list chosen_;
};

column_list without(column_list columns, const column_list& removed);

}  // namespace viennacl::ext::io
