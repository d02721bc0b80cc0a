#include "viennacl_ext/graph/forest_storage.hpp"

#include <algorithm>
#include <numeric>

#include "viennacl_ext/graph/boruvka.hpp"
#include "viennacl_ext/graph/entry_sort.hpp"
#include "viennacl_ext/graph/read_backs.hpp"
#include "viennacl_ext/primitives/compact.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::graphs {

void list_forest(const entry_arrays& entries, forest_order order,
                 primitives::list_storage& positions, forest_edges& edges) {
  const graph_launcher run(entries.context);
  const std::size_t capacity =
      std::min(std::max<std::size_t>(entries.vertices, 1) - 1, entries.entries);
  {
    bridge::temporary marks = mark_forest(entries);
    // Expressions of the former forest have its number of edges.
    for (const bridge::array* former : {&edges.lower, &edges.upper, &edges.weight}) {
      runtime::ledger::get().give_up(former->view.buffer);
    }
    if (!edges.lower.memory || edges.lower.context != entries.context ||
        positions.capacity() != capacity) {
      forest_edges fresh{run.allocate(capacity), run.allocate(capacity),
                         run.allocate(capacity, entries.weight.type)};
      positions.replace({element_type::i32, capacity, entries.context});
      edges = std::move(fresh);
    }
    nonzero(expr::array_leaf<element_type::mask, codegen::vector_dimensions>(marks.get()))
        .fill(positions);
  }
  if (order == forest_order::sorted) {
    try {
      sort_items(
          entries, positions.entries(positions.size()), items::given,
          {sort_key::upper_end, sort_key::lower_end, sort_key::low_word, sort_key::high_word});
    } catch (...) {
      positions.clear();  // The ends and weights are still those of the former forest.
      throw;
    }
  }
  runtime::in_groups_that_fit([&] {
    graph_launcher(entries.context)
        .for_each("graph/describe_edges", capacity, positions.buffer(), positions.count().view,
                  entries.source, entries.destination, entries.weight.buffer,
                  kind_of(entries.weight.type), edges.lower, edges.upper, edges.weight);
  });
}

long double total_of(const bridge::array& weights) {
  const element_type type = weights.view.type;
  std::vector<long double> terms =
      read_numbers(weights.context, weights.view, 0, weights.view.shape.entries());
  if (is_floating(type)) {
    if (!std::ranges::is_sorted(terms)) std::ranges::sort(terms);
    return std::accumulate(terms.begin(), terms.end(), 0.0, [](double sum, long double term) {
      return sum + static_cast<double>(term);
    });
  }
  __extension__ using wide = __int128;
  wide total = 0;
  for (const long double term : terms) {  // The processor converts to 64 bits, but not to 128.
    total +=
        term < 0 ? wide{static_cast<std::int64_t>(term)} : wide{static_cast<std::uint64_t>(term)};
  }
  if (is_signed_integer(type) ? total != static_cast<std::int64_t>(total)
                              : total != static_cast<std::uint64_t>(total)) {
    throw argument_error(runtime::concat("total_weight: about ", static_cast<double>(total),
                                         " does not fit 64 bits"));
  }
  return static_cast<long double>(total);
}

}  // namespace viennacl::ext::graphs
