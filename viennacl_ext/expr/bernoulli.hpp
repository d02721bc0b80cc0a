#pragma once

#include <cstddef>
#include <string_view>

#include "viennacl_ext/expr/node.hpp"
#include "viennacl_ext/expr/random_key.hpp"

namespace viennacl::ext {
namespace expr {

/// Throws an argument_error unless `keep` is in [0, 1].
void require_probability(std::string_view operation, double keep);

/// The argument of functions/bernoulli.cl. Throws if a value does not fit Philox's counter.
codegen::argument bernoulli_parameters(const codegen::shape& shape, double keep,
                                       const random_key& key);

template <dimension_set Dimensions>
class bernoulli_mask final
    : public node<bernoulli_mask<Dimensions>, element_type::mask, Dimensions> {
 public:
  bernoulli_mask(const codegen::shape& shape, double keep, const random_key& key)
      : bernoulli_mask::node({shape}),
        keep_(keep),
        key_(key),
        parameters_(bernoulli_parameters(shape, keep, key)) {}

  /// A batch of masks, of which number b has the key's `example` plus b.
  auto per_example(std::size_t examples) const {
    codegen::shape shape = this->domain().shape;
    shape.dimensions |= set_of(codegen::batch);
    shape.extents[codegen::batch] = examples;
    return bernoulli_mask<Dimensions | set_of(codegen::batch)>(shape, keep_, key_);
  }

  void bind(operand_list& operands) const { operands.arguments.push_back(parameters_); }
  static value_id lower(graph& values, axis_map along) {
    along = codegen::restricted(along, Dimensions);
    // A vector is row 0 of a matrix.
    if (!contains(Dimensions, codegen::column)) {
      std::swap(along[codegen::row], along[codegen::column]);
    }
    return values.next_bernoulli(along);
  }

 private:
  double keep_;
  random_key key_;
  codegen::argument parameters_;
};

}  // namespace expr

/// A random mask whose entries are true with probability `keep`. Unless it is assigned to a
/// container it is never stored: kernels regenerate it from the key.
inline auto bernoulli(std::size_t rows, std::size_t columns, double keep, const random_key& key) {
  return expr::bernoulli_mask<codegen::matrix_dimensions>(codegen::shape::matrix(rows, columns),
                                                          keep, key);
}

inline auto bernoulli(std::size_t size, double keep, const random_key& key) {
  return expr::bernoulli_mask<codegen::vector_dimensions>(codegen::shape::vector(size), keep, key);
}

}  // namespace viennacl::ext
