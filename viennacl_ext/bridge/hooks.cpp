#include "viennacl_ext/bridge/hooks.hpp"

#include <optional>

#include "viennacl_ext/bridge/stock_containers.hpp"

namespace viennacl {
namespace {

using ext::codegen::round_up;

/// Assigns to `container`. If that was unshaped, gives it the new buffer and returns the shape that
/// it must now take.
std::optional<ext::codegen::shape> assign(const auto& container, backend::mem_handle& handle,
                                          const ext::bridge::assignable& value) {
  ext::bridge::array target = ext::bridge::array_of(container, ext::bridge::hold::borrowed);
  const bool takes_shape = target.unshaped;
  value.assign_to(target);
  if (!takes_shape) return std::nullopt;
  if (target.memory) {
    const std::size_t bytes = target.view.capacity * bits_of(target.view.type) / 8;
    ext::bridge::hand_over(std::move(target.memory), *target.context, bytes, handle);
  }
  return target.view.shape;
}

}  // namespace

#define VIENNACL_EXT_DEFINE_HOOKS(T)                                                   \
  template <>                                                                          \
  template <>                                                                          \
  scalar<T>& scalar<T>::operator=(const ext::bridge::scalar_hook& value) {             \
    assign(*this, val_, value);                                                        \
    return *this;                                                                      \
  }                                                                                    \
  template <>                                                                          \
  template <>                                                                          \
  scalar<T>::scalar(const ext::bridge::scalar_hook& value) {                           \
    *this = value;                                                                     \
  }                                                                                    \
  template <>                                                                          \
  template <>                                                                          \
  vector_base<T>& vector_base<T>::operator=(const ext::bridge::vector_hook& value) {   \
    if (const auto shape = assign(*this, elements_, value)) {                          \
      size_ = (*shape)[ext::codegen::row];                                             \
      internal_size_ = round_up(size_, dense_padding_size);                            \
    }                                                                                  \
    return *this;                                                                      \
  }                                                                                    \
  template <>                                                                          \
  template <>                                                                          \
  matrix_base<T>& matrix_base<T>::operator=(const ext::bridge::matrix_hook& value) {   \
    if (const auto shape = assign(*this, elements_, value)) {                          \
      size1_ = (*shape)[ext::codegen::row];                                            \
      size2_ = (*shape)[ext::codegen::column];                                         \
      internal_size1_ = round_up(size1_, dense_padding_size);                          \
      internal_size2_ = round_up(size2_, dense_padding_size);                          \
    }                                                                                  \
    return *this;                                                                      \
  }                                                                                    \
  template <>                                                                          \
  template <>                                                                          \
  vector_base<T>::vector_base(const ext::bridge::vector_hook& value) : vector_base() { \
    *this = value;                                                                     \
  }                                                                                    \
  template <>                                                                          \
  template <>                                                                          \
  matrix<T, row_major>::matrix(const ext::bridge::matrix_hook& value) : matrix() {     \
    base_type::operator=(value);                                                       \
  }                                                                                    \
  template <>                                                                          \
  template <>                                                                          \
  matrix<T, column_major>::matrix(const ext::bridge::matrix_hook& value) : matrix() {  \
    base_type::operator=(value);                                                       \
  }                                                                                    \
  template <>                                                                          \
  template <>                                                                          \
  vector_base<T>& vector_base<T>::operator=(const vector_base<bool>& cast) {           \
    return *this = cast.mask;                                                          \
  }                                                                                    \
  template <>                                                                          \
  template <>                                                                          \
  matrix_base<T>& matrix_base<T>::operator=(const matrix_base<bool>& cast) {           \
    return *this = cast.mask;                                                          \
  }
VIENNACL_EXT_FOR_EACH_NUMBER(VIENNACL_EXT_DEFINE_HOOKS)

}  // namespace viennacl
