#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "viennacl_ext/expr/functions.hpp"
#include "viennacl_ext/expr/random_arguments.hpp"
#include "viennacl_ext/host/random.hpp"

/// Random values. Unless they are assigned to a container they are never stored: kernels
/// regenerate them from the key and the position.
namespace viennacl::ext {
namespace expr {

/// A Bernoulli mask, uniform bits of type u32 or u64, or normal numbers of a floating type.
template <element_type Type, dimension_set Dimensions>
class random_values final : public node<random_values<Type, Dimensions>, Type, Dimensions> {
 public:
  random_values(const codegen::shape& shape, const codegen::random_argument& key)
      : random_values::node({shape}), key_(key) {
    require_countable(shape, Type, key.example);
  }

  /// A batch, of which number b has the key's `example` plus b.
  auto per_example(std::size_t examples) const {
    codegen::shape shape = this->shape();
    shape.dimensions |= set_of(codegen::batch);
    shape.extents[codegen::batch] = examples;
    return random_values<Type, Dimensions | set_of(codegen::batch)>(
        shape, key_.as<codegen::random_argument>());
  }

  void bind(operand_list& operands) const { operands.arguments.push_back(key_); }
  static value_id lower(graph& values, axis_map along) {
    along = codegen::restricted(along, Dimensions);
    // A vector is row 0 of a matrix.
    if (!contains(Dimensions, codegen::column)) {
      std::swap(along[codegen::row], along[codegen::column]);
    }
    return values.next_random(Type, along);
  }
  auto on_host() const {
    host::values<codegen::host_type<Type>> drawn(this->shape());
    host::generate(key_.as<codegen::random_argument>(), this->shape(), drawn.entries.data());
    if constexpr (is_floating(Type)) {
      // A few roundings of the radius, which is below 10.
      drawn.slack.assign(this->shape().entries(),
                         64 * std::numeric_limits<codegen::host_type<Type>>::epsilon());
    }
    return drawn;
  }

 private:
  codegen::argument key_;
};

template <dimension_set Dimensions>
auto bernoulli_mask(const codegen::shape& shape, double keep, const random_key& key) {
  return random_values<element_type::mask, Dimensions>(shape, bernoulli_argument(keep, key));
}

namespace functions {

inline constexpr auto significand =
    define({.name = "uniform", .text = "$0 >> ($B == 32 ? 8 : 11)"},
           [](auto bits) { return bits >> (sizeof bits == 4 ? 8 : 11); });

}  // namespace functions

template <class T, dimension_set Dimensions>
struct distributions {
  static_assert(std::is_floating_point_v<T>, "viennacl_ext: random numbers are float or double.");

  static auto uniform(const codegen::shape& shape, const random_key& key) {
    const random_values<codegen::integer_type(sizeof(T), false), Dimensions> bits(
        shape, bits_argument(random_stream::uniform, key));
    return cast<T>(map<functions::significand>(bits)) * (std::numeric_limits<T>::epsilon() / 2);
  }

  static auto normal(const codegen::shape& shape, const random_key& key) {
    return random_values<codegen::element_type_of<T>(), Dimensions>(
        shape, bits_argument(random_stream::normal, key));
  }
};

}  // namespace expr

/// A mask whose entries are true with probability `keep`.
inline auto bernoulli(std::size_t rows, std::size_t columns, double keep, const random_key& key) {
  return expr::bernoulli_mask<codegen::matrix_dimensions>(codegen::shape::matrix(rows, columns),
                                                          keep, key);
}

inline auto bernoulli(std::size_t size, double keep, const random_key& key) {
  return expr::bernoulli_mask<codegen::vector_dimensions>(codegen::shape::vector(size), keep, key);
}

/// Numbers in [0, 1), the same on every device.
template <class T = float>
auto uniform(std::size_t rows, std::size_t columns, const random_key& key) {
  return expr::distributions<T, codegen::matrix_dimensions>::uniform(
      codegen::shape::matrix(rows, columns), key);
}

template <class T = float>
auto uniform(std::size_t size, const random_key& key) {
  return expr::distributions<T, codegen::vector_dimensions>::uniform(codegen::shape::vector(size),
                                                                     key);
}

/// Standard normal numbers, the same on every device but for rounding.
template <class T = float>
auto normal(std::size_t rows, std::size_t columns, const random_key& key) {
  return expr::distributions<T, codegen::matrix_dimensions>::normal(
      codegen::shape::matrix(rows, columns), key);
}

template <class T = float>
auto normal(std::size_t size, const random_key& key) {
  return expr::distributions<T, codegen::vector_dimensions>::normal(codegen::shape::vector(size),
                                                                    key);
}

}  // namespace viennacl::ext
