#include "viennacl_ext/graph/boruvka.hpp"

#include <bit>

#include "viennacl_ext/graph/kernels.hpp"
#include "viennacl_ext/graph/read_backs.hpp"

namespace viennacl::ext::graphs {
namespace {

/// Boruvka's rounds on the graph as it lies: nothing is sorted, contracted or copied, and the work
/// list is a bit for each entry.
class boruvka {
 public:
  boruvka(const entry_arrays& entries, const bridge::array& forest, atomics width)
      : entries_(entries),
        forest_(forest),
        select_(run_.kernel("graph/select_edges",
                            {"WIDE_ATOMICS", width == atomics::widest ? 1U : 0U})) {
    select_.includes.back() = "graph/offers";  // In place of the unions.
    run_.for_each("graph/start_sets", entries.vertices, 0, cl_mem{}, cl_mem{}, cl_mem{},
                  parent_.get());
  }

  /// A dense graph is taken in bands of weight, the lightest first. By the time that a heavy entry
  /// is admitted, its ends are mostly united, and it dies at first sight.
  void run() {
    constexpr std::size_t samples = graph_launcher::samples;
    std::size_t from = 0;
    for (std::size_t light = 2 * entries_.vertices; 3 * light <= entries_.entries; light *= 4) {
      const std::size_t to = codegen::divide_up(light * samples, entries_.entries);
      if (to == from) continue;
      if (from == 0) {
        run_.launch(run_.kernel("graph/sample_weights"), 1, entries_.entries,
                    entries_.weight.buffer, kind_, samples_.get());
      }
      exhaust_band(from, to);
      from = to;
    }
    exhaust_band(from, samples);
  }

 private:
  void exhaust_band(std::size_t from, std::size_t to) {
    // Most entries of a dense graph die too soon to repay the search for their twins.
    const bool seeks_twins = !entries_.mirrored && from == 0 && to == graph_launcher::samples;
    run_.for_each("graph/admit_edges", chunks_, entries_.entries, entries_.source,
                  entries_.destination, entries_.weight.buffer, kind_, entries_.kept,
                  seeks_twins ? entries_.first_edge : nullptr, samples_.get(), from, to,
                  live_.get(), first_nan_.get());
    if (from == 0 && is_floating(entries_.weight.type)) {
      if (const auto entry = reported_place(first_nan_.get())) {
        throw_nan("minimum_spanning_forest", entries_, *entry);
      }
    }
    // A round leaves about a quarter of the components. Later bands find few of them left.
    constexpr std::size_t rounds_per_wait = 4;
    std::size_t rounds = from == 0 ? std::bit_width(entries_.vertices) / 2 + 2 : rounds_per_wait;
    std::size_t busy_before = 0;
    do {
      for (; rounds > 0; --rounds) {
        enqueue_round(busy_before, ++round_);
        busy_before = round_;
      }
      rounds = rounds_per_wait;
    } while (read_number(last_busy_.get(), 0) == static_cast<long double>(round_));
  }

  void enqueue_round(std::size_t busy_before, std::size_t round) {
    run_.launch(select_, run_.groups_for(chunks_), chunks_, entries_.source, entries_.destination,
                entries_.weight.buffer, kind_, entries_.mirrored, parent_.get(), live_.get(),
                offers_.get(), last_busy_.get(), busy_before, round);
    run_.for_each("graph/take_edges", entries_.vertices, entries_.source, entries_.destination,
                  offers_.get(), parent_.get(), forest_, last_busy_.get(), round);
    run_.for_each("graph/flatten", entries_.vertices, parent_.get(), cl_mem{}, last_busy_.get(),
                  round);
  }

  const entry_arrays& entries_;
  const bridge::array& forest_;
  graph_launcher run_{entries_.context};
  primitives::fixed_kernel select_;
  std::size_t chunks_ = run_.chunks(entries_.entries);
  std::size_t kind_ = kind_of(entries_.weight.type);
  std::size_t round_ = 0;
  bridge::temporary offers_ = run_.borrow_zeros(entries_.vertices, element_type::u64);
  bridge::temporary parent_ = run_.borrow(entries_.vertices);
  bridge::temporary live_ = run_.borrow(entries_.entries, element_type::mask);
  bridge::temporary samples_ = run_.borrow(graph_launcher::samples);
  bridge::temporary last_busy_ = run_.borrow_zeros(1);
  bridge::temporary first_nan_ = run_.borrow_zeros(1);
};

}  // namespace

bridge::temporary mark_forest(const entry_arrays& entries, atomics width) {
  return runtime::in_groups_that_fit([&] {
    bridge::temporary forest =
        graph_launcher(entries.context).borrow_zeros(entries.entries, element_type::mask);
    if (entries.entries > 0) boruvka(entries, forest.get(), width).run();
    return forest;
  });
}

}  // namespace viennacl::ext::graphs
