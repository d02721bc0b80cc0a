#include "viennacl_ext/graph/selection.hpp"

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::graphs {

void require_per_entry(std::string_view operation, const adjacency& graph,
                       const bridge::domain& values) {
  bridge::common_context(operation, graph.context(), values.context);
  if (values.shape.entries() == graph.entries()) return;
  throw shape_error(runtime::concat(operation, ": the graph has ", graph.entries(),
                                    " entries, but this is ", describe(values.shape)));
}

selected_entries::selected_entries(const selection& chosen, weights use)
    : entries_(entries_in(chosen.graph)) {
  const bool computes_weights = chosen.weights && use == weights::needed;
  if (!computes_weights && !chosen.filter) return;

  const bridge::domain where{codegen::shape::vector(entries_.entries), entries_.context};
  bridge::statement work;
  if (computes_weights) {
    chosen.weights->add_to(work, weights_.emplace(chosen.weight_type(), where, true).get());
    entries_.weight = weights_->get().view;
  }
  if (chosen.filter) {
    chosen.filter->add_to(work, kept_.emplace(codegen::element_type::mask, where, true).get());
    entries_.kept = kept_->get().view.buffer;
  }
  work.run();
  entries_.mirrored = false;
}

}  // namespace viennacl::ext::graphs
