#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/graph/entry_sort.hpp"
#include "viennacl_ext/graph/read_backs.hpp"

namespace viennacl::ext::graphs {

adjacency canonical_form(const entry_arrays& entries) {
  const std::size_t arcs = 2 * entries.entries;
  require_fits(arcs, "entries, counting both directions,");
  return runtime::in_groups_that_fit([&] {
    const graph_launcher run(entries.context);
    bridge::temporary order = run.borrow(arcs);
    sort_items(entries, order.get(), items::all, {sort_key::head, sort_key::tail});

    adjacency merged{.first_edge = run.allocate(entries.vertices + 1),
                     .source = {},
                     .destination = {},
                     .weight = {},
                     .order = entry_order::canonical};
    bridge::temporary firsts = run.borrow(arcs);
    bridge::temporary first_nan = run.borrow_zeros(1);
    const auto merge = [&] {
      run.for_each("graph/merge_arcs", arcs, order.get(), entries.source, entries.destination,
                   entries.weight.buffer, kind_of(entries.weight.type), entries.kept, firsts.get(),
                   merged.source, merged.destination, merged.weight, first_nan.get());
    };
    merge();
    run.scan_in_place(firsts.get(), true);
    const auto size = arcs == 0 ? 0 : static_cast<std::size_t>(read_number(firsts.get(), arcs - 1));
    merged.source = run.allocate(size);
    merged.destination = run.allocate(size);
    merged.weight = run.allocate(size, entries.weight.type);
    if (size > 0) merge();
    run.for_each("graph/find_rows", entries.vertices + 1, size, merged.source, merged.first_edge);
    if (const auto entry = reported_place(first_nan.get())) throw_nan("graph", entries, *entry);
    return merged;
  });
}

}  // namespace viennacl::ext::graphs
