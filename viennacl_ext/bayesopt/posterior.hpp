#pragma once

#include <memory>
#include <string_view>
#include <type_traits>

#include "viennacl_ext/bayesopt/eigen_tables.hpp"
#include "viennacl_ext/bayesopt/problem.hpp"

namespace viennacl::ext::bayesopt {

/// A matrix expression, container or view, or an Eigen matrix.
template <class Matrix>
concept matrix_input = eigen::dense_object<const Matrix> || expr::array_operand<Matrix>;

/// `what` names it in messages.
template <class T, matrix_input Matrix>
input input_as(std::string_view what, const Matrix& matrix) {
  constexpr codegen::element_type type = codegen::element_type_of<T>();
  if constexpr (eigen::dense_object<const Matrix>) {
    return host_input(what, table_of(matrix), type);
  } else {
    static_assert(expr::node_of<const Matrix&>::dimensions == codegen::matrix_dimensions,
                  "viennacl_ext: expected improvement takes matrices, with a row for each set.");
    const auto tree = lazy(matrix);
    input held{tree.domain(), std::nullopt,
               [tree](bridge::array& target) { tree.assign_to(target); },
               [tree] {
                 const auto computed = tree.on_host();
                 table entries(tree.size1(), tree.size2());
                 for (std::size_t at = 0; at < entries.entries.size(); ++at) {
                   entries.entries[at] = static_cast<T>(computed.entries.data()[at]);
                 }
                 return entries;
               }};
    if constexpr (expr::in_memory<const Matrix&>) {
      if (tree.type == type) held.stored = tree.array();
      held.claim = runtime::claim(tree.array().view.buffer);
    }
    return held;
  }
}

/// The joint normal distributions of a batch of sets, each of m = q + p points. It holds its
/// operands like an expression. gaussian_process::at makes one too.
template <class T>
class posterior {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "viennacl_ext: expected improvement computes in float or double.");
  static constexpr codegen::element_type type = codegen::element_type_of<T>();

 public:
  explicit posterior(posterior_batch batch)
      : batch_(std::make_shared<const posterior_batch>(std::move(batch))) {}

  /// A set's row has its m means, or its lower Cholesky factor row by row, m^2 entries. What lies
  /// above the diagonal is not used.
  posterior(const matrix_input auto& means, const matrix_input auto& factors)
      : posterior(posterior_batch(type, input_as<T>("posterior: the mean", means),
                                  input_as<T>("posterior: the factor", factors))) {}

  /// With their derivatives by coordinate c of the free point i: entry i d + c of the row of
  /// `mean_derivatives`, and that block of m^2 entries in the row of `factor_derivatives`.
  posterior(const matrix_input auto& means, const matrix_input auto& factors, std::size_t q,
            const matrix_input auto& mean_derivatives, const matrix_input auto& factor_derivatives)
      : posterior(posterior_batch(
            type, input_as<T>("posterior: the mean", means),
            input_as<T>("posterior: the factor", factors), q,
            input_as<T>("posterior: the mean's derivative", mean_derivatives),
            input_as<T>("posterior: the factor's derivative", factor_derivatives))) {}

  const std::shared_ptr<const posterior_batch>& batch() const { return batch_; }

 private:
  std::shared_ptr<const posterior_batch> batch_;
};

}  // namespace viennacl::ext::bayesopt
