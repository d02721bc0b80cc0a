#include "grammar.hpp"

namespace property {
namespace {

using i8 = std::int8_t;
using u8 = std::uint8_t;
using i16 = std::int16_t;
using u16 = std::uint16_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;
using i64 = std::int64_t;
using u64 = std::uint64_t;

constexpr auto smooth_step = vx::element_function<"$0 < $1 ? 0.5f * $0 : $0 - 0.5f * $1">(
    [](auto a, auto b) { return a < b ? a / 2 : a - b / 2; });
constexpr auto is_odd =
    vx::element_function<"$0 & 1", vx::type_rule::predicate>([](auto a) { return a & 1; });

void add_arithmetic() {
  BINARY_RULE(float, float, a + b);
  BINARY_RULE(float, double, a + b);
  BINARY_RULE(i8, u16, a + b);
  BINARY_RULE(i64, i32, a + b);
  BINARY_RULE(float, i16, a - b);
  BINARY_RULE(u32, u8, a - b);
  BINARY_RULE(float, bool, element_prod(a, b));
  BINARY_RULE(bool, i64, element_prod(a, b));
  BINARY_RULE(bool, bool, element_prod(a, b));
  BINARY_RULE(double, u8, element_prod(a, b));
  BINARY_RULE(u64, i32, element_prod(a, b));
  BINARY_RULE(float, float, element_div(a, b));
  BINARY_RULE(i32, i8, element_div(a, b));
  BINARY_RULE(u64, u16, element_div(a, b));
  BINARY_RULE(i64, i16, a % b);
  BINARY_RULE(u32, u32, a % b);
  UNARY_RULE(i32, -a);
  UNARY_RULE(double, -a * 0.3);
  UNARY_RULE(float, a* g.scalar<float>());
}

void add_masks() {
  BINARY_RULE(float, float, a < b);
  BINARY_RULE(i64, u64, a <= b);
  BINARY_RULE(u32, i8, a > b);
  BINARY_RULE(double, i32, a >= b);
  BINARY_RULE(u8, i16, a == b);
  BINARY_RULE(bool, bool, a != b);
  BINARY_RULE(bool, bool, a&& b);
  BINARY_RULE(bool, u16, a || b);
  UNARY_RULE(bool, !a);
  UNARY_RULE(float, element_isnan(a));
  UNARY_RULE(double, element_isfinite(a));
  UNARY_RULE(i32, is_odd(a));
  for_types<bool, i8, u16, float>([]<class T>(T) {
    RULE("where", const auto c = g.matrix<bool>(); const auto a = g.matrix<T>();
         return vx::where(c, a, g.matrix<T>()));
  });
}

void add_bit_operations() {
  BINARY_RULE(i32, u8, a & b);
  BINARY_RULE(bool, bool, a | b);
  BINARY_RULE(u64, i64, a | b);
  BINARY_RULE(bool, bool, a ^ b);
  BINARY_RULE(u32, i16, a ^ b);
  UNARY_RULE(i64, ~a);
  BINARY_RULE(i32, i64, a << b);
  BINARY_RULE(u64, i8, a << b);
  BINARY_RULE(i16, i32, a >> b);
  BINARY_RULE(u32, u8, a >> b);
}

void add_functions() {
#define ADD_FUNCTION(NAME, KIND) UNARY_RULE(float, element_##NAME(a));
  VIENNACL_EXT_FOR_EACH_STOCK_FUNCTION(ADD_FUNCTION)
  VIENNACL_EXT_FOR_EACH_ADDED_FUNCTION(ADD_FUNCTION)
  UNARY_RULE(double, element_tanh(a));
  UNARY_RULE(u16, element_sqrt(a));
  UNARY_RULE(i32, element_abs(a));
  UNARY_RULE(float, element_clamp(a, -1, 0.5));
  BINARY_RULE(double, float, element_pow(a, b));
  BINARY_RULE(i8, u8, element_pow(a, b % 9));
  UNARY_RULE(i64, element_fabs(a));
  BINARY_RULE(double, double, element_min(a, b));
  BINARY_RULE(i32, u32, element_min(a, b));
  BINARY_RULE(u64, i8, element_max(a, b));
  BINARY_RULE(float, float, smooth_step(a, b));
}

template <class To, class... From>
void add_casts() {
  for_types<From...>([]<class T>(T) { UNARY_RULE(T, vx::cast<To>(a)); });
}

}  // namespace

void add_elementwise_rules() {
  add_arithmetic();
  add_masks();
  add_bit_operations();
  add_functions();
  add_casts<bool, float, u8>();
  add_casts<i8, float, i32>();
  add_casts<u8, double, bool>();
  add_casts<i16, u64>();
  add_casts<u16, i64>();
  add_casts<i32, float>();
  add_casts<u32, double>();
  add_casts<i64, double>();
  add_casts<u64, float>();
  add_casts<float, i64, double>();
  add_casts<double, u32>();
}

}  // namespace property
