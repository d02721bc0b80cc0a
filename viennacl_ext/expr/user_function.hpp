#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "viennacl_ext/expr/map.hpp"

namespace viennacl::ext {

using codegen::type_rule;

namespace expr {

/// OpenCL C as a template argument, so that no text made at run time can become kernel source.
template <std::size_t Size>
struct kernel_text {
  consteval kernel_text(const char (&literal)[Size]) {
    std::copy_n(literal, Size, letters.begin());
  }
  constexpr std::string_view view() const { return {letters.data(), Size - 1}; }

  std::array<char, Size> letters{};
};

template <kernel_text Text, type_rule Rule, class Host>
class user_function {
 public:
  template <operand... Operands>
  auto operator()(Operands&&... operands) const {
    static_assert(
        sizeof...(Operands) >= operands_named() && sizeof...(Operands) <= 10,
        "viennacl_ext: this function needs an operand for each of $0, $1, ... in its text.");
    return map<definition>(std::forward<Operands>(operands)...);
  }

 private:
  static constexpr std::size_t operands_named() {
    std::size_t count = 0;
    for (std::size_t at = 0; at < Text.view().size(); ++at) {
      const char next = Text.letters[at + 1];
      if (Text.letters[at] == '$' && next >= '0' && next <= '9') {
        count = std::max(count, static_cast<std::size_t>(next - '0' + 1));
      }
    }
    return count;
  }

  static constexpr auto definition =
      codegen::define({.name = Text.view(),
                       .rule = Rule,
                       .text = Text.view(),
                       .costly = true,
                       .lane_by_lane = true,
                       .accuracy = {.ulps = 32, .least_magnitude = 1}},
                      Host{});
};

}  // namespace expr

/// A function of single entries: an OpenCL C expression in the scalars $0, $1, ..., and the same in
/// C++ for compare(). The rule says what the operands become: `floating`, `arithmetic` (integers
/// stay integers), or `predicate` (likewise, and the result is a mask).
template <expr::kernel_text Text, type_rule Rule = type_rule::floating, class Host>
constexpr auto element_function(Host /*host*/) {
  static_assert(
      Rule == type_rule::floating || Rule == type_rule::arithmetic || Rule == type_rule::predicate,
      "viennacl_ext: an element function's rule is floating, arithmetic or predicate.");
  static_assert(std::is_empty_v<Host>,
                "viennacl_ext: an element function captures nothing; pass values as operands.");
  return expr::user_function<Text, Rule, Host>();
}

}  // namespace viennacl::ext
