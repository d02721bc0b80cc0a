#include "viennacl_ext/graph/entry_sort.hpp"

#include <bit>

#include "viennacl_ext/primitives/radix_sort.hpp"

namespace viennacl::ext::graphs {

void sort_items(const entry_arrays& entries, const bridge::array& order, items which,
                std::initializer_list<sort_key> keys) {
  if (order.view.shape.empty()) return;
  runtime::in_groups_that_fit([&] {
    const graph_launcher run(entries.context);
    primitives::radix_sort sort(order);
    bool numbers = which == items::all;
    for (const sort_key key : keys) {
      if (key == sort_key::low_word && bits_of(entries.weight.type) == 32) continue;
      run.for_each("graph/sort_keys", order.view.shape.entries(), static_cast<int>(key), numbers,
                   entries.vertices, entries.source, entries.destination, entries.weight.buffer,
                   kind_of(entries.weight.type), entries.kept, order, sort.codes());
      sort.by_codes(key >= sort_key::low_word
                        ? 32
                        : static_cast<std::size_t>(std::bit_width(entries.vertices)));
      numbers = false;
    }
  });
}

}  // namespace viennacl::ext::graphs
