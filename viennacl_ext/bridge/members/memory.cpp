// The members of ViennaCL's containers that take or give up memory. They do as the originals do,
// with the same kernels, wherever that is right. This folder must not see replaced_members.hpp.

// Programs in every build type get these members, so they keep ViennaCL's assertions.
#undef NDEBUG

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/bridge/stock_containers.hpp"
#include "viennacl_ext/bridge/viennacl.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/ledger.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl {
namespace {

namespace bridge = ext::bridge;
using backend::mem_handle;

std::size_t padded(std::size_t size) { return ext::codegen::round_up(size, dense_padding_size); }

bool exceeds_32_bits(std::size_t bytes) { return bytes > std::numeric_limits<cl_uint>::max(); }

void require_same_size(const char* operation, std::size_t first, std::size_t second) {
  if (first == second) return;
  throw ext::shape_error(
      ext::runtime::concat(operation, ": the vectors have the sizes ", first, " and ", second));
}

bool is_on_device(const mem_handle& handle) {
  return handle.get_active_handle_id() == OPENCL_MEMORY;
}

/// ViennaCL's kernels are not to be trusted with such a buffer.
bool is_large(const mem_handle& handle) {
  return is_on_device(handle) && exceeds_32_bits(handle.raw_size());
}

/// Gives up the handle's memory for new. That is zero if it is_large(), and unset otherwise.
void renew(mem_handle& handle, std::size_t bytes, const context& where) {
  const auto former = ext::runtime::buffer::share(handle.opencl_handle().get());
  const bool is_new = handle.get_active_handle_id() == MEMORY_NOT_INITIALIZED;
  const bool on_device = is_new ? where.memory_type() == OPENCL_MEMORY : is_on_device(handle);
  if (on_device && exceeds_32_bits(bytes)) {
    const ext::runtime::queue& queue = bridge::queue_of(where.opencl_context());
    ext::runtime::buffer memory = queue.allocate(bytes);
    queue.zero(memory.get(), bytes);
    bridge::hand_over(std::move(memory), where.opencl_context(), bytes, handle);
  } else {
    backend::memory_create(handle, bytes, where);
  }
  ext::runtime::ledger::get().give_up(former.get());
}

template <class T, class Container>
void renew_with_zeros(Container& container, const context& where) {
  if (container.internal_size() == 0) return;
  renew(container.handle(), container.internal_size() * sizeof(T), where);
  if (!is_large(container.handle())) container.clear();
}

void wrap(mem_handle& handle, cl_mem memory, std::size_t bytes, const context& where) {
  bridge::hand_over(ext::runtime::buffer::share(memory), where.opencl_context(), bytes, handle);
  bridge::stamp(handle);
}

/// The first `bytes` of each of the first `lines`, which lie `pitch` bytes apart.
struct corner {
  std::size_t lines, bytes, pitch;
};

/// `size` bytes with the corner's lines `pitch` apart, and zeros elsewhere.
std::vector<std::byte> laid_out_anew(const mem_handle& handle, const corner& kept,
                                     std::size_t pitch, std::size_t size) {
  std::vector<std::byte> former(kept.lines * kept.pitch);
  std::vector<std::byte> contents(size);
  backend::memory_read(handle, 0, former.size(), former.data());
  for (std::size_t line = 0; line < kept.lines; ++line) {
    std::copy_n(former.data() + line * kept.pitch, kept.bytes, contents.data() + line * pitch);
  }
  return contents;
}

void resize_line(mem_handle& handle, std::size_t kept_bytes, std::size_t former_bytes,
                 std::size_t bytes, const context& where) {
  const auto contents = laid_out_anew(handle, {1, kept_bytes, kept_bytes}, 0, bytes);
  if (bytes == former_bytes) {
    bridge::give_up(handle);
  } else {
    renew(handle, bytes, where);
  }
  backend::memory_write(handle, 0, bytes, contents.data());
}

template <class T>
void resize_matrix(matrix_base<T>& matrix, std::size_t rows, std::size_t columns) {
  const bool by_rows = matrix.row_major();
  const std::size_t kept_rows = std::min(rows, matrix.size1());
  const std::size_t kept_columns = std::min(columns, matrix.size2());
  const corner kept{by_rows ? kept_rows : kept_columns,
                    (by_rows ? kept_columns : kept_rows) * sizeof(T),
                    (by_rows ? matrix.internal_size2() : matrix.internal_size1()) * sizeof(T)};
  const auto contents =
      laid_out_anew(matrix.handle(), kept, padded(by_rows ? columns : rows) * sizeof(T),
                    padded(rows) * padded(columns) * sizeof(T));
  renew(matrix.handle(), contents.size(), traits::context(matrix.handle()));
  backend::memory_write(matrix.handle(), 0, contents.size(), contents.data());
}

/// False if ViennaCL's kernel will do, which needs one storage order and counts in 32 bits.
template <class Container>
bool copy_beyond_viennacl(Container& target, const Container& source, bool same_order) {
  if (!is_on_device(target.handle()) ||
      (same_order && !is_large(target.handle()) && !is_large(source.handle()))) {
    return false;
  }
  bridge::array copy = bridge::array_of(target);
  bridge::copy_array(copy, bridge::array_of(source));
  return true;
}

template <class T>
using transposition = matrix_expression<const matrix_base<T>, const matrix_base<T>, op_trans>;

/// A target of the right shape keeps its buffer, so that its views and expressions stay right.
template <class T>
void transpose(matrix_base<T>& target, const transposition<T>& value, auto reshape) {
  const matrix_base<T>& source = value.lhs();
  if (source.internal_size() == 0) return;
  const auto fit = [&, rows = source.size2(), columns = source.size1()] {
    if (target.size1() != rows || target.size2() != columns) reshape(rows, columns);
  };
  if (target.handle() != source.handle()) {
    fit();
    return linalg::trans(value, target);
  }
  matrix_base<T> result(source.size2(), source.size1(), source.row_major(),
                        traits::context(source));
  linalg::trans(value, result);
  fit();
  target = result;
}

void switch_memory(mem_handle& handle, const context& where) {
  if (handle.get_active_handle_id() == where.memory_type()) return;
  if (where.memory_type() == OPENCL_MEMORY && exceeds_32_bits(handle.raw_size())) {
    throw ext::shape_error("switch_memory_context: above 4 GiB, use vx::migrate");
  }
  bridge::give_up(handle);
  backend::switch_memory_context<std::byte>(handle, where);
  bridge::stamp(handle);
}

}  // namespace

#define VIENNACL_EXT_DEFINE_MOVES(T)                                               \
  template <>                                                                      \
  void vector_base<T>::resize_impl(size_type size, context where, bool preserve) { \
    if (size == size_) return;                                                     \
    resize_line(elements_, preserve ? std::min(size, size_) * sizeof(T) : 0,       \
                internal_size_ * sizeof(T), padded(size) * sizeof(T), where);      \
    size_ = size;                                                                  \
    internal_size_ = padded(size);                                                 \
  }                                                                                \
  template <>                                                                      \
  vector_base<T>& vector_base<T>::fast_swap(vector_base<T>& other) {               \
    if (&other == this) return *this;                                              \
    require_same_size("fast_swap", size_, other.size_);                            \
    elements_.swap(other.elements_);                                               \
    bridge::give_up(elements_);                                                    \
    bridge::give_up(other.elements_);                                              \
    return *this;                                                                  \
  }                                                                                \
  template <>                                                                      \
  void backend::switch_memory_context<T>(mem_handle & handle, context where) {     \
    switch_memory(handle, where);                                                  \
  }
VIENNACL_EXT_FOR_EACH_NUMBER(VIENNACL_EXT_DEFINE_MOVES)

#define VIENNACL_EXT_DEFINE_ALLOCATIONS(T)                                                      \
  template <>                                                                                   \
  void matrix_base<T>::resize(size_type rows, size_type columns, bool preserve) {               \
    const bool keeps = preserve && internal_size() > 0;                                         \
    if (keeps && rows == size1_ && columns == size2_) return;                                   \
    if (keeps) {                                                                                \
      resize_matrix(*this, rows, columns);                                                      \
    } else {                                                                                    \
      renew(elements_, padded(rows) * padded(columns) * sizeof(T), traits::context(elements_)); \
    }                                                                                           \
    size1_ = rows;                                                                              \
    size2_ = columns;                                                                           \
    internal_size1_ = padded(rows);                                                             \
    internal_size2_ = padded(columns);                                                          \
    if (!keeps && !is_large(elements_)) clear();                                                \
  }                                                                                             \
  template <>                                                                                   \
  vector_base<T>::vector_base(size_type size, context where)                                    \
      : size_(size), start_(0), stride_(1), internal_size_(padded(size)) {                      \
    renew_with_zeros<T>(*this, where);                                                          \
  }                                                                                             \
  template <>                                                                                   \
  vector_base<T>::vector_base(cl_mem memory, size_type size, size_type start, size_type stride, \
                              context where)                                                    \
      : size_(size), start_(start), stride_(stride), internal_size_(size) {                     \
    wrap(elements_, memory, size * sizeof(T), where);                                           \
  }                                                                                             \
  template <>                                                                                   \
  matrix_base<T>::matrix_base(size_type rows, size_type columns, bool by_rows, context where)   \
      : matrix_base(by_rows) {                                                                  \
    size1_ = rows;                                                                              \
    size2_ = columns;                                                                           \
    internal_size1_ = padded(rows);                                                             \
    internal_size2_ = padded(columns);                                                          \
    renew_with_zeros<T>(*this, where);                                                          \
  }                                                                                             \
  template <>                                                                                   \
  matrix_base<T>::matrix_base(cl_mem memory, context where, size_type rows, size_type start1,   \
                              size_type stride1, size_type stored_rows, size_type columns,      \
                              size_type start2, size_type stride2, size_type stored_columns,    \
                              bool by_rows)                                                     \
      : size1_(rows),                                                                           \
        size2_(columns),                                                                        \
        start1_(start1),                                                                        \
        start2_(start2),                                                                        \
        stride1_(stride1),                                                                      \
        stride2_(stride2),                                                                      \
        internal_size1_(stored_rows),                                                           \
        internal_size2_(stored_columns),                                                        \
        row_major_fixed_(true),                                                                 \
        row_major_(by_rows) {                                                                   \
    wrap(elements_, memory, internal_size() * sizeof(T), where);                                \
  }                                                                                             \
  template <>                                                                                   \
  matrix_base<T>::matrix_base(cl_mem memory, size_type rows, size_type columns, bool by_rows,   \
                              context where)                                                    \
      : matrix_base(memory, where, rows, 0, 1, rows, columns, 0, 1, columns, by_rows) {}
VIENNACL_EXT_FOR_EACH_STOCK_NUMBER(VIENNACL_EXT_DEFINE_ALLOCATIONS)

#define VIENNACL_EXT_DEFINE_COPIES(T)                                                         \
  template <>                                                                                 \
  vector_base<T>& vector_base<T>::operator=(const vector_base<T>& other) {                    \
    if (&other == this || other.empty()) return *this;                                        \
    if (empty()) {                                                                            \
      elements_.switch_active_handle_id(other.memory_domain());                               \
      renew(elements_, padded(other.size()) * sizeof(T), traits::context(other));             \
      size_ = other.size();                                                                   \
      internal_size_ = padded(size_);                                                         \
      pad();                                                                                  \
    }                                                                                         \
    require_same_size("assignment", size_, other.size_);                                      \
    if (!copy_beyond_viennacl(*this, other, true)) {                                          \
      linalg::av(*this, other, cpu_value_type{1}, 1, false, false);                           \
    }                                                                                         \
    return *this;                                                                             \
  }                                                                                           \
  template <>                                                                                 \
  vector_base<T>::vector_base(const vector_base<T>& other) : vector_base() {                  \
    elements_.switch_active_handle_id(other.memory_domain());                                 \
    *this = other;                                                                            \
  }                                                                                           \
  template <>                                                                                 \
  matrix_base<T>& matrix_base<T>::operator=(const matrix_base<T>& other) {                    \
    if (&other == this || (internal_size() == 0 && other.internal_size() == 0)) return *this; \
    if (internal_size() == 0) {                                                               \
      if (!row_major_fixed_) row_major_ = other.row_major_;                                   \
      resize(other.size1_, other.size2_, false);                                              \
    }                                                                                         \
    if (!copy_beyond_viennacl(*this, other, row_major_ == other.row_major_)) {                \
      linalg::am(*this, other, cpu_value_type{1}, 1, false, false);                           \
    }                                                                                         \
    return *this;                                                                             \
  }                                                                                           \
  template <>                                                                                 \
  matrix_base<T>::matrix_base(const matrix_base<T>& other)                                    \
      : matrix_base(other.size1_, other.size2_, other.row_major_, traits::context(other)) {   \
    *this = other;                                                                            \
  }                                                                                           \
  template <>                                                                                 \
  matrix_base<T>& matrix_base<T>::operator=(const transposition<T>& value) {                  \
    if (internal_size() == 0 && !row_major_fixed_) row_major_ = traits::row_major(value);     \
    transpose(*this, value,                                                                   \
              [this](size_type rows, size_type columns) { resize(rows, columns, false); });   \
    return *this;                                                                             \
  }
VIENNACL_EXT_FOR_EACH_STOCK_NUMBER(VIENNACL_EXT_DEFINE_COPIES)

// The other members as they are. In the folder's unit, this follows all replacements.
#define VIENNACL_EXT_COMPILE(T)  \
  template class vector_base<T>; \
  template class matrix_base<T>;
VIENNACL_EXT_FOR_EACH_STOCK_NUMBER(VIENNACL_EXT_COMPILE)

}  // namespace viennacl
