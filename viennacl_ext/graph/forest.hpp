#pragma once

#include <utility>

#include "viennacl_ext/graph/boruvka.hpp"
#include "viennacl_ext/graph/graph.hpp"
#include "viennacl_ext/graph/on_host.hpp"
#include "viennacl_ext/primitives/routines.hpp"

namespace viennacl::ext::graphs {

/// What minimum_spanning_forest gives. As an expression it is a mask over the stored entries.
template <class Weight>
class forest_mask final : public expr::node<forest_mask<Weight>, codegen::element_type::mask,
                                            codegen::vector_dimensions> {
  static constexpr auto needed = selected_entries::weights::needed;

 public:
  forest_mask(const selection& chosen, forest_order order)
      : forest_mask::node({codegen::shape::vector(chosen.graph.entries()), chosen.graph.context()}),
        chosen_(chosen),
        order_(order) {}

  void bind(codegen::operand_list& operands) const {
    primitives::bind_computed(operands, identity_, "minimum_spanning_forest", this->type,
                              this->domain(), *this);
  }
  static codegen::value_id lower(codegen::graph& values, codegen::axis_map along) {
    return values.next_array(along);
  }
  auto on_host() const {
    host::values<bool> marks(this->shape());
    marks.entries.setConstant(false);
    for (const host_edge& edge : forest_on_host(graphs::on_host(chosen_, needed)).edges) {
      marks.entries[edge.position] = true;
    }
    return marks;
  }

  void assign_to(bridge::array& target) const override {
    bridge::copy_array(target, mark_forest(selected_entries(chosen_, needed).get()).get());
  }
  void list_into(primitives::list_storage& positions, forest_edges& edges) const {
    list_forest(selected_entries(chosen_, needed).get(), order_, positions, edges);
  }

 private:
  selection chosen_;
  forest_order order_;
  codegen::argument identity_{0};
};

/// The forest that Kruskal's method builds in the order (weight, lower end, upper end). Of equal
/// repeats it takes the first. `order` is how a graphs::forest lists it.
template <class Weight>
forest_mask<Weight> minimum_spanning_forest(const edge_set<Weight>& edges,
                                            forest_order order = forest_order::sorted) {
  return {edges.chosen(), order};
}

/// A forest's edges on the device. Assigning another of the same size reuses the memory.
template <class Weight>
class forest {
  static constexpr codegen::element_type type = codegen::element_type_of<Weight>();

 public:
  forest() = default;
  forest(const forest_mask<Weight>& value) { *this = value; }
  forest& operator=(const forest_mask<Weight>& value) {
    value.list_into(positions_.storage(), edges_);
    return *this;
  }

  /// Each edge's position among the graph's stored entries.
  const list<int>& positions() const { return positions_; }
  /// The number of edges, as a scalar expression.
  auto count() const { return positions_.count(); }

  // The others wait for the device, to learn that number.
  std::size_t size() const { return positions_.size(); }
  auto lower_ends() const { return vector_leaf<int>(leading(edges_.lower, size())); }
  auto upper_ends() const { return vector_leaf<int>(leading(edges_.upper, size())); }
  auto weights() const { return vector_leaf<Weight>(leading(edges_.weight, size())); }
  /// A 64-bit integer or a double, added up in ascending order. Throws if an integer overflows.
  auto total_weight() const {
    using total =
        std::conditional_t<is_floating(type), double, codegen::host_type<sum_type(type, type)>>;
    return static_cast<total>(total_of(leading(edges_.weight, size())));
  }

  void migrate_with(migration& move) {
    move.add(positions_, edges_.lower, edges_.upper, edges_.weight);
  }

 private:
  static bridge::array none(codegen::element_type of) {
    return bridge::unshaped_array(of, codegen::vector_dimensions);
  }

  list<int> positions_;
  forest_edges edges_{none(codegen::element_type::i32), none(codegen::element_type::i32),
                      none(type)};
};

}  // namespace viennacl::ext::graphs
