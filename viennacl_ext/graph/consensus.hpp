#pragma once

#include "viennacl_ext/graph/linkage.hpp"
#include "viennacl_ext/graph/pair_counts.hpp"

/// Evidence accumulation. An ensemble is a matrix of integers with a labelling of the same points
/// in each row; a negative label matches nothing.
namespace viennacl::ext::graphs {

template <expr::array_operand Labellings>
shared_operand ensemble_of(const Labellings& labellings) {
  using tree = expr::node_of<Labellings>;
  static_assert(tree::dimensions == codegen::matrix_dimensions && !is_floating(tree::type),
                "viennacl_ext: an ensemble is a matrix of integers, with a labelling in each row.");
  const auto labels = cast<widened<Labellings>>(labellings);
  require_ensemble(labels.shape());
  return erase(labels);
}

/// An entry (u, v) with u < v for each pair that some labellings put together, weighing how many.
template <expr::array_operand Labellings>
graph<int> co_association(const Labellings& labellings) {
  const shared_operand ensemble = ensemble_of(labellings);
  return graph<int>(count_pairs(*ensemble, ensemble->domain().context, pair_weight::agreements));
}

/// Single linkage on those pairs, each weighing the number of labellings that part it.
template <expr::array_operand Labellings>
cluster_labels consensus(const Labellings& labellings, const cut& wanted = by_lifetime()) {
  const shared_operand ensemble = ensemble_of(labellings);
  const bridge::domain& where = ensemble->domain();
  const bridge::context_pointer context = &bridge::context_or_current(where.context);
  const auto apart = static_cast<long double>(where.shape[codegen::row]);
  require_valid(wanted, where.shape[codegen::column]);
  return {
      where.shape[codegen::column],
      context,
      {"consensus",
       [=](const label_arrays& target) {
         const adjacency pairs = count_pairs(*ensemble, context, pair_weight::disagreements);
         label_clusters(hierarchy_of(entries_in(pairs), apart, false), wanted, target);
       },
       [=] { return single_linkage_on_host(disagreements_on_host(*ensemble), wanted, apart); }}};
}

}  // namespace viennacl::ext::graphs
