#pragma once

#include <type_traits>
#include <utility>

#include "viennacl_ext/bridge/array.hpp"
#include "viennacl_ext/bridge/replaced_members.hpp"
#include "viennacl_ext/bridge/viennacl.hpp"

/// How our expressions get into ViennaCL's containers without patching them. Every scalar, vector
/// or matrix of ours derives from one specialisation of ViennaCL's expression templates, and the
/// containers' constructors and assignments are specialised for that base.
namespace viennacl::ext::bridge {

struct hook_tag;
using scalar_hook = scalar_expression<const hook_tag, const hook_tag, op_sum>;
using vector_hook = vector_expression<const hook_tag, const hook_tag, hook_tag>;
using matrix_hook = matrix_expression<const hook_tag, const hook_tag, hook_tag>;

}  // namespace viennacl::ext::bridge

namespace viennacl {

template <>
class scalar_expression<const ext::bridge::hook_tag, const ext::bridge::hook_tag, op_sum>
    : public ext::bridge::assignable {
 protected:
  ~scalar_expression() = default;
};

template <>
class vector_expression<const ext::bridge::hook_tag, const ext::bridge::hook_tag,
                        ext::bridge::hook_tag> : public ext::bridge::assignable {
 protected:
  ~vector_expression() = default;
};

template <>
class matrix_expression<const ext::bridge::hook_tag, const ext::bridge::hook_tag,
                        ext::bridge::hook_tag> : public ext::bridge::assignable {
 protected:
  ~matrix_expression() = default;
};

// Assigning one container to another of a different type, ViennaCL casts the source to its base
// class. Masks have no such base, so these stand in for it and lead back to the hook.
template <>
class vector_base<bool> {
 public:
  vector_base(const ext::bridge::vector_hook& value) : mask(value) {}
  const ext::bridge::vector_hook& mask;
};

template <>
class matrix_base<bool> {
 public:
  matrix_base(const ext::bridge::matrix_hook& value) : mask(value) {}
  const ext::bridge::matrix_hook& mask;
};

// matrix_base cannot know the order that a matrix was declared with, so its constructor is
// deleted rather than left to guess.
#define VIENNACL_EXT_DECLARE_HOOKS(T)                                         \
  template <>                                                                 \
  template <>                                                                 \
  scalar<T>::scalar(const ext::bridge::scalar_hook&);                         \
  template <>                                                                 \
  template <>                                                                 \
  scalar<T>& scalar<T>::operator=(const ext::bridge::scalar_hook&);           \
  template <>                                                                 \
  template <>                                                                 \
  vector_base<T>::vector_base(const ext::bridge::vector_hook&);               \
  template <>                                                                 \
  template <>                                                                 \
  matrix_base<T>::matrix_base(const ext::bridge::matrix_hook&) = delete;      \
  template <>                                                                 \
  template <>                                                                 \
  matrix<T, row_major>::matrix(const ext::bridge::matrix_hook&);              \
  template <>                                                                 \
  template <>                                                                 \
  matrix<T, column_major>::matrix(const ext::bridge::matrix_hook&);           \
  template <>                                                                 \
  template <>                                                                 \
  vector_base<T>& vector_base<T>::operator=(const ext::bridge::vector_hook&); \
  template <>                                                                 \
  template <>                                                                 \
  matrix_base<T>& matrix_base<T>::operator=(const ext::bridge::matrix_hook&); \
  template <>                                                                 \
  template <>                                                                 \
  vector_base<T>& vector_base<T>::operator=(const vector_base<bool>&);        \
  template <>                                                                 \
  template <>                                                                 \
  matrix_base<T>& matrix_base<T>::operator=(const matrix_base<bool>&);
VIENNACL_EXT_FOR_EACH_NUMBER(VIENNACL_EXT_DECLARE_HOOKS)
#undef VIENNACL_EXT_DECLARE_HOOKS

}  // namespace viennacl

namespace viennacl::ext::bridge {

/// The base for a value of these dimensions. Those that fit no container get no hook.
template <codegen::dimension_set Dimensions>
using hook = std::conditional_t<
    Dimensions == codegen::vector_dimensions, vector_hook,
    std::conditional_t<
        Dimensions == codegen::matrix_dimensions, matrix_hook,
        std::conditional_t<Dimensions == codegen::scalar_dimensions, scalar_hook, assignable>>>;

/// Gives a new array to an unshaped container of the same type and order, without copying.
template <codegen::dimension_set Dimensions>
class storage final : public hook<Dimensions> {
 public:
  explicit storage(array allocated) : array_(std::move(allocated)) {}
  void assign_to(array& target) const override { target = array_; }

 private:
  array array_;
};

}  // namespace viennacl::ext::bridge
