#include "viennacl_ext/graph/pair_counts.hpp"

#include <numeric>
#include <utility>

#include "viennacl_ext/graph/entry_sort.hpp"
#include "viennacl_ext/graph/read_backs.hpp"
#include "viennacl_ext/runtime/error.hpp"

namespace viennacl::ext::graphs {
namespace {

/// See kernels/graph/chain_clusters.cl.
bridge::temporary chain_clusters(const graph_launcher& run, const erased_operand& labellings,
                                 std::size_t pitch) {
  const codegen::shape& shape = labellings.domain().shape;
  bridge::temporary links = run.borrow_zeros(shape[codegen::column] * pitch);
  if (shape.empty()) return links;

  const bridge::context_pointer context = links.get().context;
  bridge::temporary labels(labellings.type(), {shape, context}, true);
  {
    bridge::statement work;
    labellings.add_to(work, labels.get());
    work.run();
  }
  bridge::temporary order = run.borrow(shape.entries());
  sort_items({.context = context, .weight = labels.get().view}, order.get(), items::all,
             {sort_key::low_word, sort_key::high_word});
  run.for_each("graph/chain_clusters", shape.entries() - 1, order.get(), labels.get(),
               kind_of(labellings.type()), shape[codegen::column], pitch, links.get());
  return links;
}

}  // namespace

void require_ensemble(const codegen::shape& labellings) {
  if (labellings[codegen::row] == 0) {
    throw shape_error("co_association: an ensemble needs at least one labelling");
  }
  require_fits(labellings.entries(), "labels");
}

adjacency count_pairs(const erased_operand& labellings, bridge::context_pointer context,
                      pair_weight weight) {
  const std::size_t count = labellings.domain().shape[codegen::row];
  const std::size_t points = labellings.domain().shape[codegen::column];
  return runtime::in_groups_that_fit([&] {
    const graph_launcher run(context);
    const bool on_cpu = run.launcher().on_cpu_form();
    const std::size_t lanes = on_cpu ? 16 : 4, rows = on_cpu ? 16 : 1;
    const std::size_t blocks = codegen::divide_up(count, lanes);
    const std::size_t teams = codegen::divide_up(points, rows);
    const std::size_t groups = run.groups_for(points);
    const auto kernel = run.kernel("graph/count_pairs", {"LANES", lanes}, {"ROWS", rows});

    bridge::temporary links = chain_clusters(run, labellings, blocks * lanes);
    bridge::temporary cursors =
        run.borrow(groups * run.launcher().group_size() * rows * blocks * lanes);
    bridge::array first_edge = run.allocate(points + 1);
    const auto merge_chains = [&](cl_mem destination, cl_mem weights) {
      const bool agrees = weight == pair_weight::agreements;
      run.launch(kernel, groups, teams, points, blocks, links.get(), cursors.get(), first_edge,
                 destination, weights, agrees ? 0 : count, agrees ? 1 : -1);
    };

    if (points > 0) merge_chains(nullptr, nullptr);
    // The total may pass the 32 bits of the device's scan.
    const std::vector<std::int32_t> lengths = read_indices(first_edge, points);
    const auto pairs =
        static_cast<std::size_t>(std::accumulate(lengths.begin(), lengths.end(), std::int64_t{0}));
    require_fits(pairs, "pairs of points that share a cluster");
    run.scan_in_place(first_edge, false);
    bridge::array destination = run.allocate(pairs), weights = run.allocate(pairs);
    if (pairs > 0) merge_chains(destination.view.buffer, weights.view.buffer);
    return from_offsets(std::move(first_edge), std::move(destination), std::move(weights));
  });
}

}  // namespace viennacl::ext::graphs
