#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "viennacl_ext/eigen/compare.hpp"
#include "viennacl_ext/primitives/compaction.hpp"
#include "viennacl_ext/primitives/compression.hpp"
#include "viennacl_ext/primitives/list.hpp"

namespace viennacl::ext {
namespace primitives {

/// A list as far as it is known: up to the first condition that rounding could turn either way.
template <class T>
struct host_list {
  host::values<T> known;
  bool is_complete;
};

template <class T>
host_list<T> kept_on_host(const host::values<T>& all, const host::values<bool>& condition) {
  Eigen::Index decided = 0;
  while (decided < all.entries.size() && condition.slack_at(decided) == 0) ++decided;
  host::values<T> kept(
      codegen::shape::vector(static_cast<std::size_t>(condition.entries.head(decided).count())));
  for (Eigen::Index at = 0, next = 0; at < decided; ++at) {
    if (!condition.entries[at]) continue;
    kept.entries[next] = all.entries[at];
    kept.set_slack(next++, all.slack_at(at));
  }
  return {std::move(kept), decided == all.entries.size()};
}

template <class Condition>
struct nonzero_positions {
  using value_type = std::int64_t;

  /// `add_first` may add further assignments to the kernel that evaluates the condition.
  void fill(list_storage& positions, auto add_first) const {
    list_storage target = positions;  // So that an unshaped list stays so if this throws.
    prepare_for_positions(target, condition.domain());
    bridge::temporary bits(codegen::element_type::mask,
                           {condition.shape(), target.buffer().context}, true);
    bridge::statement work;
    add_first(work);
    work.add(bits.get(), condition);
    run_and_compact(work, bits.get(), target, strategy);
    target.may_repeat = false;
    positions.replace(std::move(target));
  }
  void fill(list_storage& positions) const {
    fill(positions, [](bridge::statement& /*work*/) {});
  }
  auto on_host() const {
    return kept_on_host(indices(condition.shape().entries()).on_host(), condition.on_host());
  }

  Condition condition;
  compaction strategy;
};

template <class Values, class Condition>
struct compressed_values {
  using value_type = typename Values::value_type;

  void fill(list_storage& kept) const {
    compression job(
        kept, expr::joint_domain("compress", {&values.domain(), &positions.condition.domain()}));
    const bridge::array* in_memory = nullptr;
    if constexpr (expr::in_memory<Values>) in_memory = &values.array();
    positions.fill(job.positions(), [&](bridge::statement& work) {
      if (bridge::array* place = job.place_for_values(in_memory)) work.add(*place, values);
    });
    kept.replace(job.finish());
    kept.may_repeat = true;
  }
  auto on_host() const { return kept_on_host(values.on_host(), positions.condition.on_host()); }

  Values values;
  nonzero_positions<Condition> positions;
};

}  // namespace primitives

/// The positions at which a vector or a matrix is not zero, to be assigned to a list of integers.
/// In a matrix, a position is `row * columns + column`.
template <expr::array_operand Condition>
auto nonzero(Condition&& condition, compaction strategy = compaction::ordered) {
  static_assert(
      !expr::is_batch<Condition> && (expr::is_vector<Condition> || expr::is_matrix<Condition>),
      "viennacl_ext: a condition is a vector or a matrix.");
  auto mask = as_mask(std::forward<Condition>(condition));
  return primitives::nonzero_positions<decltype(mask)>{std::move(mask), strategy};
}

/// The values at those positions, to be assigned to a list.
template <expr::array_operand Values, expr::array_operand Condition>
auto compress(Values&& values, Condition&& condition, compaction strategy = compaction::ordered) {
  static_assert(expr::node_of<Values>::dimensions == expr::node_of<Condition>::dimensions,
                "viennacl_ext: compress takes values and a condition of one shape.");
  auto positions = nonzero(std::forward<Condition>(condition), strategy);
  return primitives::compressed_values<expr::node_of<Values>, decltype(positions.condition)>{
      lazy(std::forward<Values>(values)), std::move(positions)};
}

template <primitives::list_value Value>
auto to_eigen(const Value& value) {
  return to_eigen(list<typename Value::value_type>(value));
}

/// The kernel that evaluates the condition; listing what it keeps is a routine.
template <class Condition>
explanation explain(const primitives::nonzero_positions<Condition>& positions) {
  explanation plan = explain(positions.condition);
  plan.routines.emplace_back("nonzero");
  return plan;
}

template <class Values, class Condition>
explanation explain(const primitives::compressed_values<Values, Condition>& kept) {
  explanation plan = explain(kept.positions);
  plan.routines.emplace_back("compress");
  return plan;
}

/// Compares in ascending order of position. An entry that only one side has is a mismatch, unless
/// it follows a condition that rounding could turn either way.
template <primitives::list_value Value>
comparison compare(Value value) {
  auto& positions = [&]() -> auto& {
    if constexpr (requires { value.strategy; }) {
      return value;
    } else {
      return value.positions;
    }
  }
  ();
  positions.strategy = compaction::ordered;
  const eigen::matching_device matching(positions.condition.domain().context);
  const auto actual = to_eigen(value);
  const auto [expected, is_complete] = value.on_host();
  const auto longer = static_cast<std::size_t>(std::max(actual.size(), expected.entries.size()));
  comparison report{codegen::shape::vector(longer),
                    codegen::element_type_of<typename Value::value_type>()};
  const Eigen::Index shorter = std::min(actual.size(), expected.entries.size());
  for (Eigen::Index at = 0; at < shorter; ++at) {
    report.add(static_cast<std::size_t>(at), actual[at], expected.entries[at],
               expected.slack_at(at));
  }
  const std::size_t surplus = longer - static_cast<std::size_t>(shorter);
  if (is_complete || actual.size() < expected.entries.size()) {
    report.mismatches += surplus;
  } else {
    report.undecided += std::max<std::size_t>(surplus, 1);
  }
  return report;
}

}  // namespace viennacl::ext
