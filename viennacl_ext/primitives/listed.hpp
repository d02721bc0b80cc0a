#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "viennacl_ext/primitives/list.hpp"
#include "viennacl_ext/primitives/listed_loops.hpp"

namespace viennacl::ext {
namespace primitives {

/// One value, or a tuple of them, as a tuple.
template <class Values>
auto as_tuple(const Values& values) {
  if constexpr (expr::host_number<Values>) {
    return std::tuple(values);
  } else if constexpr (expr::operand<Values>) {
    return std::tuple(lazy(values));
  } else {
    return values;
  }
}

template <class... Targets>
class listed_targets {
 public:
  listed_targets(const list_storage& positions, expr::tied<Targets...> targets)
      : positions_(positions), targets_(std::move(targets)) {
    static_assert((expr::is_vector<Targets> && ...),
                  "viennacl_ext: a list selects entries of vectors.");
  }

  template <class Values>
  listed_targets& operator=(const Values& values) {
    targets_.assign(as_tuple(values),
                    [this](bridge::statement& work) { run_at(work, positions_); });
    return *this;
  }

 private:
  const list_storage& positions_;
  expr::tied<Targets...> targets_;
};

}  // namespace primitives

/// `at(list, v, u) = std::tuple(e, f)` is `tie(v, u) = std::tuple(e, f)` at the listed positions
/// alone, and costs only as much as there are. If a position is listed twice, the next wait throws.
template <class Position, expr::writable... Targets>
auto at(const list<Position>& positions, Targets&&... targets) {
  static_assert(std::is_integral_v<Position>, "viennacl_ext: positions must be integers.");
  return primitives::listed_targets<Targets...>(positions.storage(),
                                                ext::tie(std::forward<Targets>(targets)...));
}

}  // namespace viennacl::ext
