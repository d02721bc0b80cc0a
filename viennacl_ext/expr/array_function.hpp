#pragma once

#include <array>
#include <utility>
#include <vector>

#include "viennacl_ext/expr/node.hpp"

namespace viennacl::ext::expr {

/// An operand of an array_function, which may read any of its entries: a matrix of numbers. It is
/// computed first unless it is in memory.
template <class Matrix>
class whole {
  static_assert(Matrix::dimensions == codegen::matrix_dimensions &&
                    Matrix::type != element_type::mask,
                "viennacl_ext: this function takes a matrix of numbers.");

 public:
  static constexpr dimension_set dimensions = codegen::scalar_dimensions;

  explicit whole(Matrix matrix)
      : matrix_(std::move(matrix)), domain_{{}, matrix_.domain().context} {}

  const bridge::domain& domain() const { return domain_; }
  void bind(operand_list& operands) const {
    add_inner_extents(operands, matrix_.shape(), Matrix::dimensions);
    matrix_.bind(operands);
  }
  static auto lower(graph& values, axis_map along) {
    along = codegen::restricted(along, dimensions);
    add_inner_axes(values, along, Matrix::dimensions);
    return values.address_of(Matrix::lower(values, along), along);
  }
  auto on_host() const { return matrix_.on_host(); }

 private:
  Matrix matrix_;
  bridge::domain domain_;
};

/// An element function that reads whole matrices, and is specialised at run time. Those come first
/// among its operands, each as a pointer and two strides; scalars are not made into packets.
/// `Rule` has a `type`, a `name`, `function(runs)` and `on_host(shape, operands...)`; `runs` is
/// false if the statement is only explained.
template <class Rule, class... Operands>
class array_function final
    : public node<array_function<Rule, Operands...>, Rule::type, (Operands::dimensions | ...)> {
 public:
  explicit array_function(Rule rule, Operands... operands)
      : array_function::node(joint_domain(Rule::name, {&operands.domain()...})),
        rule_(std::move(rule)),
        operands_{{std::move(operands)}...} {}

  void bind(operand_list& operands) const {
    operands.functions.push_back(&rule_.function(operands.runs_routines));
    operands_.bind(operands);
  }
  static value_id lower(graph& values, axis_map along) {
    const codegen::element_function& function = values.next_function();
    std::vector<value_id> inputs;
    (append(inputs, Operands::lower(values, along)), ...);
    return values.call(function, Rule::type, std::move(inputs));
  }
  auto on_host() const {
    return operands_.on_host(
        [this](auto... each) { return rule_.on_host(this->shape(), each...); });
  }

 private:
  static void append(std::vector<value_id>& inputs, value_id input) { inputs.push_back(input); }
  static void append(std::vector<value_id>& inputs, const std::array<value_id, 3>& address) {
    inputs.insert(inputs.end(), address.begin(), address.end());
  }

  Rule rule_;
  operand_pack<Operands...> operands_;
};

}  // namespace viennacl::ext::expr
