#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "viennacl_ext/graph/forest_storage.hpp"
#include "viennacl_ext/graph/operands.hpp"
#include "viennacl_ext/primitives/compact.hpp"

namespace viennacl::ext::graphs {

template <class Weight>
class graph;

/// What the routines take: a graph, or one seen with other weights or through a filter. Like an
/// expression, it holds its operands' buffers and reads them when a routine runs.
template <class Weight>
class edge_set {
  static_assert(sizeof(Weight) >= 4 && std::is_arithmetic_v<Weight>,
                "viennacl_ext: a weight is an integer of 32 or 64 bits, float or double.");

 public:
  std::size_t vertices() const { return chosen_.graph.vertices(); }

  /// Only the stored entries at which the condition holds.
  template <expr::array_operand Condition>
  edge_set where(const Condition& condition) const {
    any_vector<bool> filter = as_mask(condition);
    require_per_entry("where", chosen_.graph, filter.domain());
    if (filter_) filter = *filter_ && filter;
    return {{chosen_.graph, chosen_.weights, erase(filter)}, filter};
  }

  /// The same entries, with a weight for each stored one.
  template <expr::array_operand Weights>
  auto weighted_by(const Weights& weights) const {
    using other = widened<Weights>;
    const any_vector<other> values = weights;
    require_per_entry("weighted_by", chosen_.graph, values.domain());
    return edge_set<other>({chosen_.graph, erase(values), chosen_.filter}, filter_);
  }

  /// A graph of just these edges, in canonical form.
  graph<Weight> canonical() const {
    return graph<Weight>(
        canonical_form(selected_entries(chosen_, selected_entries::weights::needed).get()));
  }

  const selection& chosen() const { return chosen_; }

 private:
  template <class>
  friend class edge_set;
  friend class graph<Weight>;

  edge_set(selection chosen, std::optional<any_vector<bool>> filter)
      : chosen_(std::move(chosen)), filter_(std::move(filter)) {}

  selection chosen_;
  std::optional<any_vector<bool>> filter_;  ///< for a further where()
};

/// An undirected graph on a device. It keeps its own copy of what it is made from and never
/// changes, so copies of it are cheap. Making one checks it, and waits for the device.
template <class Weight = int>
class graph : public edge_set<Weight> {
 public:
  explicit graph(adjacency stored) : edge_set<Weight>({std::move(stored)}, std::nullopt) {}

  /// From CSR arrays, whose entries keep their positions. Without weights, each is 1.
  template <numbers Offsets, numbers Indices, numbers Weights>
  static graph from_csr(const Offsets& first_edge, const Indices& destination,
                        const Weights& weights) {
    const auto context = shared_context(first_edge, destination, weights);
    return graph(from_offsets(stored_indices(first_edge, context),
                              stored_indices(destination, context),
                              stored_weights<Weight>(weights, context)));
  }
  template <numbers Offsets, numbers Indices>
  static graph from_csr(const Offsets& first_edge, const Indices& destination) {
    return from_csr(first_edge, destination, ones_for(destination));
  }

  /// Likewise, from each vertex's first edge and their number. The rows must follow one another.
  template <numbers Offsets, numbers Degrees, numbers Indices, numbers Weights>
  static graph from_degrees(const Offsets& first_edge, const Degrees& out_degree,
                            const Indices& destination, const Weights& weights) {
    const auto context = shared_context(first_edge, out_degree, destination, weights);
    return graph(graphs::from_degrees(
        {codegen::shape::vector(length_of(first_edge)), context},
        stored_indices(first_edge, context), stored_indices(out_degree, context),
        stored_indices(destination, context), stored_weights<Weight>(weights, context)));
  }
  template <numbers Offsets, numbers Degrees, numbers Indices>
  static graph from_degrees(const Offsets& first_edge, const Degrees& out_degree,
                            const Indices& destination) {
    return from_degrees(first_edge, out_degree, destination, ones_for(destination));
  }

  /// In canonical form: both directions, ascending rows, no loops, the lightest of any repeats.
  template <numbers Sources, numbers Destinations, numbers Weights>
  static graph from_edges(std::size_t vertices, const Sources& source,
                          const Destinations& destination, const Weights& weights) {
    const auto context = shared_context(source, destination, weights);
    return graph(from_triples({codegen::shape::vector(vertices), context},
                              stored_indices(source, context), stored_indices(destination, context),
                              stored_weights<Weight>(weights, context)));
  }
  template <numbers Sources, numbers Destinations>
  static graph from_edges(std::size_t vertices, const Sources& source,
                          const Destinations& destination) {
    return from_edges(vertices, source, destination, ones_for(source));
  }

  /// The entries of a square matrix at which the condition holds, in canonical form.
  template <expr::array_operand Distances, expr::array_operand Condition>
  static graph from_dense(const Distances& distances, const Condition& condition) {
    const auto weights = lazy(distances);
    const auto mask = as_mask(condition);
    bridge::domain where = expr::joint_domain("graph", {&weights.domain(), &mask.domain()});
    where.context = &bridge::context_or_current(where.context);
    const std::size_t side = side_of(where.shape);

    bridge::temporary bits(codegen::element_type::mask, where, true);
    mask.assign_to(bits.get());
    const expr::array_leaf<codegen::element_type::mask, codegen::matrix_dimensions> kept(
        bits.get());
    const auto size = static_cast<std::size_t>(to_eigen(count(kept)));
    require_fits(size, "entries");
    list<std::int64_t> places;
    places.storage() = {codegen::element_type::i64, size, where.context};
    places = nonzero(kept);
    const auto rows = cast<int>(places.entries() / static_cast<std::int64_t>(side));
    const auto columns = cast<int>(places.entries() % static_cast<std::int64_t>(side));
    return from_edges(side, rows, columns, gather_or(0, weights, rows, columns));
  }

  /// The entries at some positions, such as a forest's, in canonical form. All vertices stay.
  template <numbers Positions>
  graph subgraph(const Positions& positions) const {
    const bridge::array listed = stored_indices(positions, shared_context(first_edge(), positions));
    require_indices(listed, "positions", entries(), "entries");
    const auto picked = [&]<class Values>(const Values& values) {
      return stored_as<typename Values::value_type>(gather_or(0, values, vector_leaf<int>(listed)),
                                                    stored().context());
    };
    return graph(from_triples({codegen::shape::vector(this->vertices()), stored().context()},
                              picked(sources()), picked(destinations()), picked(weights())));
  }
  template <class Index>
  graph subgraph(const list<Index>& positions) const {
    return subgraph(vector_leaf<Index>(positions.storage().entries(positions.size())));
  }

  /// How many entries are stored, which may be one or two for an edge, or more.
  std::size_t entries() const { return stored().entries(); }
  auto first_edge() const { return vector_leaf<int>(stored().first_edge); }
  auto out_degrees() const {
    const std::size_t size = this->vertices();
    return project(first_edge(), range(1, size + 1)) - project(first_edge(), range(0, size));
  }
  /// These three have a value for each stored entry.
  auto sources() const { return vector_leaf<int>(stored().source); }
  auto destinations() const { return vector_leaf<int>(stored().destination); }
  auto weights() const { return vector_leaf<Weight>(stored().weight); }

  const adjacency& stored() const { return this->chosen_.graph; }
  void migrate_with(migration& move) {
    adjacency& arrays = this->chosen_.graph;
    move.add_constants({&arrays.first_edge, &arrays.source, &arrays.destination, &arrays.weight});
  }

 private:
  static auto ones_for(const auto& entries) { return broadcast(Weight{1}, length_of(entries)); }
};

}  // namespace viennacl::ext::graphs
