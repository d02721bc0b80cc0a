#include "viennacl_ext/bridge/bit_array.hpp"

#include <algorithm>
#include <memory>
#include <ostream>

#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bridge {
namespace {

using codegen::element_type;
using codegen::word_bits;
using runtime::concat;

runtime::region word_region(std::size_t bit) {
  return {.offset = bit / word_bits * sizeof(cl_uint), .line_bytes = sizeof(cl_uint)};
}

/// A mask's entries on the host, one bool each, in the mask's order.
class host_mask {
 public:
  explicit host_mask(const array& like)
      : rows(like.view.shape[codegen::row]),
        columns(like.view.shape[codegen::column]),
        by_rows_(line_order(like.view.shape, like.row_major).along == codegen::column),
        entries_(std::make_unique<bool[]>(rows * columns)) {}

  bool& operator()(std::size_t row, std::size_t column) {
    return entries_[by_rows_ ? row * columns + column : column * rows + row];
  }
  void write_to(array& mask) const { upload(mask, entries_.get(), layout()); }
  void read_from(const array& mask) { download(mask, entries_.get(), layout()); }

  const std::size_t rows, columns;

 private:
  host_layout layout() const { return {by_rows_ ? columns : rows, by_rows_}; }

  bool by_rows_;
  std::unique_ptr<bool[]> entries_;  // A std::vector<bool> would be packed.
};

template <class EntryAt>
void fill_mask(array& mask, const codegen::shape& shape, EntryAt entry_at) {
  if (mask.unshaped) {
    replace(mask, allocate(element_type::mask, {shape}, mask.row_major, contents::unset));
  }
  require_same_shape("copy", shape, mask.view.shape);
  host_mask entries(mask);
  for (std::size_t row = 0; row < entries.rows; ++row) {
    for (std::size_t column = 0; column < entries.columns; ++column) {
      entries(row, column) = entry_at(row, column);
    }
  }
  entries.write_to(mask);
}

codegen::shape shape_of(const std::vector<std::vector<bool>>& rows, const array& mask) {
  // No rows say nothing about the columns.
  const std::size_t columns = rows.empty() ? mask.view.shape[codegen::column] : rows.front().size();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() == columns) continue;
    throw shape_error(
        concat("copy: row ", row, " has ", rows[row].size(), " entries, but row 0 has ", columns));
  }
  return codegen::shape::matrix(rows.size(), columns);
}

}  // namespace

bit_reference::bit_reference(const array& mask, std::size_t row, std::size_t column)
    : memory_(mask.memory),
      claim_(memory_.get()),
      context_(mask.context),
      bit_(row * mask.view.strides[codegen::row] + column * mask.view.strides[codegen::column]) {
  const codegen::shape& shape = mask.view.shape;
  if (row < shape[codegen::row] && column < shape[codegen::column]) return;
  throw shape_error(concat("element access: (", row,
                           shape.has(codegen::column) ? concat(", ", column) : "", ") is outside ",
                           describe(shape)));
}

std::uint32_t bit_reference::read_word() const {
  claim_.require_current();
  std::uint32_t word = 0;
  queue_of(*context_).read(memory_.get(), word_region(bit_), &word);
  return word;
}

bit_reference::operator bool() const { return (read_word() >> bit_ % word_bits & 1U) != 0; }

bit_reference& bit_reference::operator=(bool kept) {
  const std::uint32_t bit = 1U << bit_ % word_bits;
  const std::uint32_t word = kept ? read_word() | bit : read_word() & ~bit;
  queue_of(*context_).write(memory_.get(), word_region(bit_), &word);
  return *this;
}

void resize_mask(array& mask, const codegen::shape& shape, bool preserve) {
  if (preserve && shape == mask.view.shape) return;
  array resized =
      allocate(element_type::mask, {shape, mask.context}, mask.row_major, contents::zero);
  if (preserve) {
    array from = mask;
    array to = resized;
    for (const codegen::dimension along : codegen::all_dimensions) {
      from.view.shape.extents[along] = std::min(mask.view.shape[along], shape[along]);
    }
    to.view.shape = from.view.shape;
    copy_array(to, from);
  }
  replace(mask, std::move(resized));
}

void clear_mask(array& mask) {
  if (mask.view.buffer) queue_of(*mask.context).zero(mask.view.buffer, mask.view.capacity / 8);
}

void copy_mask(const std::vector<bool>& host, array& mask) {
  fill_mask(mask, codegen::shape::vector(host.size()),
            [&](std::size_t row, std::size_t) { return host[row]; });
}

void copy_mask(const std::vector<std::vector<bool>>& host, array& mask) {
  fill_mask(mask, shape_of(host, mask),
            [&](std::size_t row, std::size_t column) { return host[row][column]; });
}

void copy_mask(const array& mask, std::vector<bool>& host) {
  host_mask entries(mask);
  if (host.empty()) host.resize(entries.rows);
  require_same_shape("copy", codegen::shape::vector(host.size()), mask.view.shape);
  entries.read_from(mask);
  for (std::size_t row = 0; row < entries.rows; ++row) host[row] = entries(row, 0);
}

void copy_mask(const array& mask, std::vector<std::vector<bool>>& host) {
  host_mask entries(mask);
  if (host.empty()) host.assign(entries.rows, std::vector<bool>(entries.columns));
  require_same_shape("copy", shape_of(host, mask), mask.view.shape);
  entries.read_from(mask);
  for (std::size_t row = 0; row < entries.rows; ++row) {
    for (std::size_t column = 0; column < entries.columns; ++column) {
      host[row][column] = entries(row, column);
    }
  }
}

std::ostream& print_mask(std::ostream& out, const array& mask) {
  host_mask entries(mask);
  entries.read_from(mask);
  const bool is_matrix = mask.view.shape.has(codegen::column);
  out << '[' << entries.rows << (is_matrix ? concat(',', entries.columns) : "") << "](";
  for (std::size_t row = 0; row < entries.rows; ++row) {
    out << (row ? "," : "") << (is_matrix ? "(" : "");
    for (std::size_t column = 0; column < entries.columns; ++column) {
      out << (column ? "," : "") << entries(row, column);
    }
    out << (is_matrix ? ")" : "");
  }
  return out << ')';
}

}  // namespace viennacl::ext::bridge
