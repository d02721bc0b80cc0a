#include "viennacl_ext/graph/labelling.hpp"

#include "viennacl_ext/graph/kernels.hpp"

namespace viennacl::ext::graphs {

void label_components(const entry_arrays& entries, const label_arrays& target) {
  runtime::in_groups_that_fit([&] {
    const graph_launcher run(entries.context);
    const std::size_t vertices = entries.vertices;
    bridge::temporary parent = run.borrow(vertices);
    bridge::temporary roots = run.borrow(vertices);
    const std::size_t tries = entries.first_edge ? 2 : 0;
    run.for_each("graph/start_sets", vertices, tries, entries.first_edge, entries.destination,
                 entries.kept, parent.get());
    if (tries > 0) run.for_each("graph/flatten", vertices, parent.get(), cl_mem{}, cl_mem{}, 0);
    run.for_each("graph/link_entries", run.chunks(entries.entries), entries.entries, entries.source,
                 entries.destination, entries.kept, entries.mirrored, parent.get());
    run.for_each("graph/flatten", vertices, parent.get(), roots.get(), cl_mem{}, 0);
    run.scan_in_place(roots.get(), true);
    run.for_each("graph/label_vertices", vertices, parent.get(), roots.get(), target.labels,
                 target.count);
  });
}

}  // namespace viennacl::ext::graphs
