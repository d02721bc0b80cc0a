#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>

namespace viennacl::ext::codegen {

/// Integers are ordered as C++ ranks them, so the common type of two numbers is the later one.
enum class element_type : std::uint8_t { mask, i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

template <element_type Type>
using host_type = std::tuple_element_t<
    static_cast<std::size_t>(Type),
    std::tuple<bool, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
               std::uint32_t, std::int64_t, std::uint64_t, float, double>>;

constexpr element_type integer_type(std::size_t bytes, bool is_signed) {
  return static_cast<element_type>(1 + 2 * std::countr_zero(bytes) + (is_signed ? 0 : 1));
}

template <class T>
constexpr element_type element_type_of() {
  static_assert(
      (std::is_integral_v<T> && sizeof(T) <= 8) || std::is_same_v<T, float> ||
          std::is_same_v<T, double>,
      "viennacl_ext: an element must be bool, an integer of 8 to 64 bits, float or double.");
  if (std::is_same_v<T, bool>) return element_type::mask;
  if (std::is_integral_v<T>) return integer_type(sizeof(T), std::is_signed_v<T>);
  return std::is_same_v<T, float> ? element_type::f32 : element_type::f64;
}

constexpr bool is_floating(element_type type) { return type >= element_type::f32; }

constexpr bool is_integer(element_type type) {
  return type != element_type::mask && !is_floating(type);
}

constexpr bool is_signed_integer(element_type type) {
  return is_integer(type) && static_cast<int>(type) % 2 == 1;
}

constexpr std::size_t bits_of(element_type type) {
  if (type == element_type::mask) return 1;
  if (is_floating(type)) return type == element_type::f32 ? 32 : 64;
  return std::size_t{8} << (static_cast<int>(type) - 1) / 2;
}

/// C++'s usual arithmetic conversions.
constexpr element_type arithmetic_type(element_type a, element_type b) {
  return std::max({a, b, element_type::i32});
}

/// What a sum of products of `a` and `b` accumulates in: integers and masks take 64 bits.
constexpr element_type sum_type(element_type a, element_type b) {
  const element_type common = arithmetic_type(a, b);
  if (common == element_type::u32 && !is_signed_integer(a) && !is_signed_integer(b)) {
    return element_type::u64;
  }
  return std::max(common, element_type::i64);
}

}  // namespace viennacl::ext::codegen
