#pragma once

#include <utility>

#include "viennacl_ext/host/reductions.hpp"
#include "viennacl_ext/primitives/computed.hpp"

namespace viennacl::ext {
namespace primitives {

template <bool Inclusive, class Terms>
struct running_sums {
  static_assert(Terms::dimensions == codegen::vector_dimensions,
                "viennacl_ext: a scan takes a vector.");
  static constexpr std::string_view name = Inclusive ? "inclusive_scan" : "exclusive_scan";
  static constexpr codegen::element_type type = sum_type(Terms::type, Terms::type);

  const bridge::domain& domain() const { return terms.domain(); }
  void run(bridge::array& sums) const { scan(input_of(terms), Inclusive, sums); }
  auto on_host() const {
    using T = codegen::host_type<type>;
    const auto added = host::converted<T>(terms.on_host());
    host::values<T> sums(added.shape);
    const Eigen::Index size = added.entries.size();
    // Within a run, over a group's runs, and over the groups.
    const Eigen::Index deepest = 256 + 32 + size / (1 << 18) + 1024;
    host::total_type<T> total = 0;
    double magnitudes = 0;
    double inherited = 0;
    for (Eigen::Index at = 0; at < size; ++at) {
      if (const Eigen::Index term = Inclusive ? at : at - 1; term >= 0) {
        total += static_cast<host::total_type<T>>(added.entries[term]);
        magnitudes += std::abs(static_cast<double>(added.entries[term]));
        inherited += added.slack_at(term);
      }
      sums.entries[at] = static_cast<T>(total);
      sums.set_slack(
          at, host::slack_of_sum(sums.entries[at], magnitudes, inherited, std::min(at, deepest)));
    }
    return sums;
  }

  Terms terms;
};

}  // namespace primitives

/// Entry i is the sum of the entries up to and with i. Integers and masks give 64 bits.
template <expr::array_operand Terms>
auto inclusive_scan(Terms&& terms) {
  return primitives::computed(
      primitives::running_sums<true, expr::node_of<Terms>>{lazy(std::forward<Terms>(terms))});
}

/// Entry i is the sum of the entries before i.
template <expr::array_operand Terms>
auto exclusive_scan(Terms&& terms) {
  return primitives::computed(
      primitives::running_sums<false, expr::node_of<Terms>>{lazy(std::forward<Terms>(terms))});
}

}  // namespace viennacl::ext
