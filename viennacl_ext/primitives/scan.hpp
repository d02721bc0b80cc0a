#pragma once

#include <span>
#include <utility>
#include <vector>

#include "viennacl_ext/host/sums.hpp"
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
    const std::size_t size = added.shape.entries();
    // Within a run, over a group's runs, and over the groups.
    const std::size_t deepest = 256 + 32 + size / (1 << 18) + 1024;
    std::vector<host::bounded<T>> after(size + 1);
    host::running_sums(host::terms_in(added, 0, size), deepest, std::span(after).subspan(1));
    host::values<T> sums(added.shape);
    for (std::size_t at = 0; at < size; ++at) {
      sums.set(static_cast<Eigen::Index>(at), after[Inclusive ? at + 1 : at]);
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
