#pragma once

#include <utility>

#include "viennacl_ext/expr/views.hpp"
#include "viennacl_ext/primitives/routines.hpp"

namespace viennacl::ext::primitives {

template <class Tree>
routine_input input_of(const Tree& tree) {
  if constexpr (expr::in_memory<Tree>) {
    return {tree, tree.domain(), &tree.array()};
  } else {
    return {tree, tree.domain()};
  }
}

/// The vector that a routine computes with kernels of its own, each time that it is assigned.
/// `Routine` has a `name`, a `type`, `domain()`, `run(target)` and `on_host()`.
template <class Routine>
class computed final
    : public expr::node<computed<Routine>, Routine::type, codegen::vector_dimensions> {
 public:
  explicit computed(Routine routine)
      : computed::node(routine.domain()), routine_(std::move(routine)) {}

  void bind(codegen::operand_list& operands) const {
    bind_computed(operands, identity_, Routine::name, Routine::type, this->domain(), *this);
  }
  static codegen::value_id lower(codegen::graph& values, codegen::axis_map along) {
    return values.next_array(along);
  }
  auto on_host() const { return routine_.on_host(); }

  void assign_to(bridge::array& target) const override {
    if (can_take_directly(target, Routine::type, this->domain())) return routine_.run(target);
    computed::node::assign_to(target);
  }

 private:
  Routine routine_;
  codegen::argument identity_{0};
};

}  // namespace viennacl::ext::primitives
