#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <tuple>
#include <utility>

#include "viennacl_ext/primitives/compact.hpp"
#include "viennacl_ext/primitives/listed.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::spikes {

/// Finds the neurons that spike in each step, and keeps them refractory afterwards. A step never
/// waits for the device.
///
/// A `state` is a vector, or several in a tie(). `updated` and `reset` then give each a value, in
/// a tuple if there are several. Like any statement's operands, all are read before the state is
/// written, so a condition or a reset that means the updated state must use those expressions.
class thresholder {
 public:
  /// A neuron's spikes are at least `refractory_steps` apart: an integer, or a vector of them.
  template <expr::operand Periods = int>
  explicit thresholder(std::size_t neurons, const Periods& refractory_steps = 0,
                       compaction strategy = compaction::ordered)
      : strategy_(strategy) {
    const auto periods = per_neuron(neurons, refractory_steps);
    const auto zeros = broadcast(0, neurons);
    ext::tie(periods_, waits_, last_spikes_, spiked_) =
        std::tuple(periods, zeros, zeros - 1, zeros);
    spikes_.storage() = spikes_.storage().shaped_for("thresholder", lazy(periods_).domain());
  }

  std::size_t neurons() const { return periods_.size(); }
  /// How many have been thresholded.
  std::int64_t steps() const { return steps_; }

  /// The neurons that may spike in the coming step. The expression may be kept for later steps.
  auto ready() const { return lazy(waits_) == 0; }
  /// The last step's spikes, as a list and as a mask.
  const list<std::int32_t>& spikes() const { return spikes_; }
  const vector<bool>& spiked() const { return spiked_; }
  /// The list as Brian2 lays it out: an entry for each neuron, and then the count.
  auto spike_space() const {
    return expr::array_leaf<codegen::element_type::i32, codegen::vector_dimensions>(
        spikes_.storage().buffer());
  }
  /// The step of each neuron's latest spike, or -1.
  const vector<std::int64_t>& last_spikes() const { return last_spikes_; }

  /// Updates, thresholds and resets in one kernel.
  template <class State, class Updated, expr::array_operand Condition, class Reset>
  void step(State&& state, const Updated& updated, const Condition& condition, const Reset& reset) {
    const auto fires = firing(condition);
    const auto chosen = [&]<std::size_t... Index>(const auto& after, const auto& otherwise,
                                                  std::index_sequence<Index...>) {
      static_assert(std::tuple_size_v<std::remove_cvref_t<decltype(after)>> == sizeof...(Index),
                    "viennacl_ext: a reset needs one value for each state variable.");
      return std::tuple(where(fires, std::get<Index>(after), std::get<Index>(otherwise))...);
    };
    const auto updates = primitives::as_tuple(updated);
    as_tied(std::forward<State>(state))
        .assign(chosen(primitives::as_tuple(reset), updates,
                       std::make_index_sequence<std::tuple_size_v<decltype(updates)>>()),
                [&](bridge::statement& work) { run(work, fires); });
  }

  /// Updates and thresholds in one kernel. Synapses and reset() may follow.
  template <class State, class Updated, expr::array_operand Condition>
  void threshold(State&& state, const Updated& updated, const Condition& condition) {
    const auto fires = firing(condition);
    as_tied(std::forward<State>(state))
        .assign(primitives::as_tuple(updated), [&](bridge::statement& work) { run(work, fires); });
  }

  template <expr::array_operand Condition>
  void threshold(const Condition& condition) {
    bridge::statement work;
    run(work, firing(condition));
  }

  /// Assigns to the neurons of the last step's list alone.
  template <class State, class Reset>
  void reset(State&& state, const Reset& values) const {
    primitives::listed_targets(spikes_.storage(), as_tied(std::forward<State>(state))) = values;
  }

  void migrate_with(migration& move) { move.add(periods_, waits_, last_spikes_, spiked_, spikes_); }

 private:
  template <class Periods>
  static auto per_neuron(std::size_t neurons, const Periods& periods) {
    static_assert(is_integer(expr::node_of<Periods>::type),
                  "viennacl_ext: a refractory period is a whole number of steps.");
    constexpr std::int32_t largest = std::numeric_limits<std::int32_t>::max();
    if (neurons > largest) {
      throw shape_error(
          runtime::concat("thresholder: there must be fewer than 2^31 neurons, not ", neurons));
    }
    auto each = expr::filling<vector<std::int32_t>>(periods, codegen::shape::vector(neurons));
    if (each.size() != neurons) {
      throw shape_error(runtime::concat("thresholder: there are ", neurons, " neurons, but ",
                                        each.size(), " refractory periods"));
    }
    bool in_range = true;
    if constexpr (expr::host_number<Periods>) {
      in_range = std::in_range<std::int32_t>(periods) && std::cmp_greater_equal(periods, 0);
    } else {
      in_range = ext::all(each >= 0 && each <= largest);
    }
    if (!in_range) {
      throw argument_error("thresholder: a refractory period must be from 0 to 2^31 - 1 steps");
    }
    return each;
  }

  template <class State>
  static auto as_tied(State&& state) {
    if constexpr (expr::container<State>) {
      return ext::tie(std::forward<State>(state));
    } else {
      return std::forward<State>(state);
    }
  }

  template <class Condition>
  auto firing(const Condition& condition) const {
    return as_mask(condition) && ready();
  }

  /// Counting the wait down on the device keeps the step's number out of ready().
  template <class Fires>
  void run(bridge::statement& work, const Fires& fires) {
    bridge::array waits = bridge::array_of(waits_);
    bridge::array last_spikes = bridge::array_of(last_spikes_);
    bridge::array spiked = spiked_.bits();
    work.add(waits, element_max(where(fires, periods_, waits_) - 1, 0));
    work.add(last_spikes, where(fires, steps_, last_spikes_));
    work.add(spiked, fires);
    primitives::run_and_compact(work, spiked, spikes_.storage(), strategy_);
    ++steps_;
  }

  compaction strategy_;
  std::int64_t steps_ = 0;
  vector<std::int32_t> periods_, waits_;
  vector<std::int64_t> last_spikes_;
  vector<bool> spiked_;
  list<std::int32_t> spikes_;
};

}  // namespace viennacl::ext::spikes
