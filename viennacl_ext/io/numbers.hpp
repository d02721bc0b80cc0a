#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "viennacl_ext/io/csv.hpp"

namespace viennacl::ext::io {

/// The value of a cell that is one number, with a point or a comma as its decimal mark.
std::optional<double> number_in(std::string cell);
/// Whether its one mark could be a thousands separator, as in 1,000.
bool could_be_grouped(const std::string& cell);
bool has_a_number(const csv_record& record);

/// Reads a file's numbers. It works out whether a point or a comma is their decimal mark, and so
/// makes sure that no thousands separator is taken for one.
class number_reader {
 public:
  explicit number_reader(const csv_reader& file) : file_(file) {}

  /// Throws a file_error unless the cell is a finite number.
  double read(const csv_record& record, std::size_t column);
  /// Throws a file_error if the numbers so far could be read in another way.
  void check_decimal_marks() const;

 private:
  struct usage {
    std::size_t line = 0;  ///< of the first number with this mark
    std::string example;
    bool is_decimal = false;
  };

  const csv_reader& file_;
  usage point_, comma_;
};

}  // namespace viennacl::ext::io
