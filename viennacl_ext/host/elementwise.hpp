#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "viennacl_ext/codegen/element_function.hpp"
#include "viennacl_ext/host/values.hpp"

namespace viennacl::ext::host {

/// As in C++, but floating to integer saturates and turns NaN into 0.
template <class To, class From>
To convert_entry(From value) {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To> &&
                !std::is_same_v<To, bool>) {
    using limits = std::numeric_limits<To>;
    if (std::isnan(value)) return 0;
    if (value <= static_cast<From>(limits::lowest())) return limits::lowest();
    if (value >= static_cast<From>(limits::max())) return limits::max();
  }
  return static_cast<To>(value);  // NOLINT(bugprone-signed-char-misuse): it is a number.
}

/// The ends of an entry's range, and 0 if that lies inside: poles and kinks sit there.
template <class T>
std::array<T, 3> extremes_of(const bounded<T>& entry) {
  if constexpr (std::is_same_v<T, bool>) {
    return {entry.value, entry.value != (entry.slack > 0), entry.value};
  } else {
    const auto value = static_cast<long double>(entry.value);
    return {convert_entry<T>(value - entry.slack), convert_entry<T>(value + entry.slack),
            std::abs(value) <= entry.slack ? T{} : entry.value};
  }
}

/// How far a function's result moves while its operands range over their slack.
template <class R, class T, std::size_t N>
double spread_of(R (*function)(const T*), const codegen::element_function& how, R result,
                 const std::array<bounded<T>, N>& operands) {
  const double most = std::ranges::max(operands, {}, &bounded<T>::slack).slack;
  if (most == 0) return 0;
  // Wrapping and bit operations can do anything between the ends of a range.
  const bool erratic = N > 1 && std::is_integral_v<T> && !std::is_same_v<T, bool>;
  if (erratic || most >= how.accuracy.smooth_within) return unbounded;
  if (how.rule == codegen::type_rule::comparison &&
      distance(operands.front().value, operands.back().value) <=
          operands.front().slack + operands.back().slack) {
    return 1;
  }
  std::size_t combinations = 1;
  for (const bounded<T>& operand : operands) combinations *= operand.slack > 0 ? 3 : 1;
  double spread = 0;
  for (std::size_t combination = 0; combination < combinations; ++combination) {
    std::array<T, N> moved{};
    for (std::size_t n = 0, rest = combination; n < N; ++n) {
      moved[n] = operands[n].value;
      if (operands[n].slack > 0) {
        moved[n] = extremes_of(operands[n])[std::exchange(rest, rest / 3) % 3];
      }
    }
    spread = std::max(spread, distance(function(moved.data()), result));
  }
  return spread;
}

template <class R>
double with_rounding(R result, double spread, const codegen::accuracy& accuracy) {
  if constexpr (std::is_same_v<R, float> || std::is_same_v<R, double>) {
    const double ulps = accuracy.ulps + (spread > 0 ? 1 : 0);
    if (ulps == 0 || !std::isfinite(result)) return spread;
    const double size =
        std::max(static_cast<double>(std::abs(result)) + spread, accuracy.least_magnitude);
    return spread + ulps * std::numeric_limits<R>::epsilon() * size + std::numeric_limits<R>::min();
  }
  return std::is_same_v<R, bool> ? std::min(spread, 1.0) : spread;
}

/// Takes the function by pointer, so that all functions of the same types share this code.
template <class R, class T, std::size_t N>
values<R> map_entries(R (*function)(const T*), const codegen::element_function& how,
                      const codegen::shape& shape, std::array<values<T>, N> operands) {
  for (values<T>& operand : operands) operand = stretched(std::move(operand), shape);
  values<R> result(shape);
  for (Index at = 0; at < result.entries.size(); ++at) {
    std::array<T, N> entries{};
    std::array<bounded<T>, N> ranges{};
    for (std::size_t n = 0; n < N; ++n) {
      entries[n] = operands[n].entries[at];
      ranges[n] = {entries[n], operands[n].slack_at(at)};
    }
    const R entry = result.entries[at] = function(entries.data());
    result.set_slack(at,
                     with_rounding(entry, spread_of(function, how, entry, ranges), how.accuracy));
  }
  allow_flushing(result);
  return result;
}

template <class To, class From>
values<To> converted(values<From> source) {
  if constexpr (std::is_same_v<To, From>) {
    return source;
  } else {
    const codegen::shape shape = source.shape;
    return map_entries<To, From, 1>([](const From* entry) { return convert_entry<To>(*entry); }, {},
                                    shape, {std::move(source)});
  }
}

template <class T>
values<T> selected(const codegen::shape& shape, values<bool> condition, values<T> chosen,
                   values<T> otherwise) {
  condition = stretched(std::move(condition), shape);
  chosen = stretched(std::move(chosen), shape);
  otherwise = stretched(std::move(otherwise), shape);
  values<T> result(shape);
  result.entries = condition.entries.select(chosen.entries, otherwise.entries);
  for (Index at = 0; at < result.entries.size(); ++at) {
    const double either = distance(chosen.entries[at], otherwise.entries[at]) +
                          chosen.slack_at(at) + otherwise.slack_at(at);
    result.set_slack(at, condition.slack_at(at) > 0
                             ? either
                             : (condition.entries[at] ? chosen : otherwise).slack_at(at));
  }
  return result;
}

template <class T>
values<T> constant(T value) {
  values<T> single{codegen::shape{}};
  single.entries[0] = value;
  allow_flushing(single);
  return single;
}

template <const auto& Function, class R, class T, std::size_t... N>
R call_on_entries(const T* entries) {
  return convert_entry<R>(Function.host(entries[N]...));
}

/// Follows the function's type rule, as codegen::graph does for a device.
template <const auto& Function, class... Ts>
auto applied(const codegen::shape& shape, values<Ts>... operands) {
  using codegen::type_rule;
  constexpr std::array types{codegen::element_type_of<Ts>()...};
  using R = codegen::host_type<result_type(Function.rule, types)>;
  constexpr bool has_mask = (std::is_same_v<Ts, bool> || ...);
  if constexpr (Function.rule == type_rule::selection) {
    return [&](auto& condition, auto&... alternatives) {
      return selected(shape, std::move(condition), converted<R>(std::move(alternatives))...);
    }(operands...);
  } else if constexpr (Function.rule == type_rule::product && has_mask) {
    return [&]<class A, class B>(values<A>& a, values<B>& b) {
      if constexpr (std::is_same_v<A, bool>) {
        return selected(shape, std::move(a), converted<R>(std::move(b)), constant(R{}));
      } else {
        return selected(shape, std::move(b), converted<R>(std::move(a)), constant(R{}));
      }
    }(operands...);
  } else {
    // A long double holds every 64-bit integer, whatever its sign.
    constexpr bool by_value =
        Function.rule == type_rule::comparison && (std::is_integral_v<Ts> && ...);
    using T = std::conditional_t<by_value, long double,
                                 codegen::host_type<operand_type(Function.rule, types)>>;
    const auto call = []<std::size_t... N>(std::index_sequence<N...>) {
      return &call_on_entries<Function, R, T, N...>;
    }
    (std::index_sequence_for<Ts...>());
    return map_entries<R, T, sizeof...(Ts)>(call, Function, shape,
                                            {converted<T>(std::move(operands))...});
  }
}

}  // namespace viennacl::ext::host
