#pragma once

#include <optional>
#include <string>

#include "support/testing.hpp"

/// Random expression trees. A rule makes a node of one type and rank from random operands.
namespace property {

using vx::codegen::dimension_set;
using vx::codegen::matrix_dimensions;
using vx::codegen::scalar_dimensions;
using vx::codegen::shape;
using vx::codegen::vector_dimensions;

template <class T, dimension_set Dimensions>
using tree = vx::expr::any_expression<vx::codegen::element_type_of<T>(), Dimensions>;

template <class... Ts>
void for_types(auto action) {
  (action(Ts{}), ...);
}

void for_every_type(auto action) {
  for_types<bool, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
            std::uint32_t, std::int64_t, std::uint64_t, float, double>(action);
}

class grower;

template <class T, dimension_set Dimensions>
struct rule {
  const char* name;
  tree<T, Dimensions> (*make)(grower&);

  static inline std::vector<rule> all;
};

/// Grows one tree. `wanted` is the shape of the node in the making.
class grower {
 public:
  explicit grower(std::uint64_t seed) : random_(seed) {}

  shape wanted;
  std::string text;  ///< the tree so far, in prefix notation
  /// Memory that the target is a part of, so that operands can overlap it.
  std::optional<vx::bridge::array> arena, target;

  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::size_t awkward_size();
  vx::random_key key() { return {random_(), below(100), below(100)}; }
  std::size_t rows() const { return wanted[vx::codegen::row]; }
  std::size_t columns() const { return wanted[vx::codegen::column]; }

  /// Random contents, in either order.
  vx::bridge::array container(vx::codegen::element_type type, const shape& extents);
  /// A range or a slice, perhaps backwards, of a longer line.
  slice part_of(std::size_t whole, std::size_t count);
  vx::bridge::array part_of(const vx::bridge::array& whole, const shape& part);

  template <class T, dimension_set Dimensions>
  tree<T, Dimensions> by_rule(const rule<T, Dimensions>& chosen, const shape& extents) {
    const shape outer = std::exchange(wanted, extents);
    text += chosen.name + type_suffix(vx::codegen::element_type_of<T>()) + "( ";
    ++depth_;
    tree<T, Dimensions> made = chosen.make(*this);
    --depth_;
    text += ") ";
    wanted = outer;
    return made;
  }

  template <class T, dimension_set Dimensions>
  tree<T, Dimensions> any(const shape& extents) {
    const auto& rules = rule<T, Dimensions>::all;
    if (rules.empty() || below(4) < depth_) {
      // No container holds a single bit.
      using stored =
          std::conditional_t<std::is_same_v<T, bool> && Dimensions == 0, std::uint8_t, T>;
      constexpr auto type = vx::codegen::element_type_of<stored>();
      return vx::expr::array_leaf<type, Dimensions>(leaf(type, extents));
    }
    return by_rule(rules[below(rules.size())], extents);
  }

  template <class T>
  auto matrix(std::size_t rows, std::size_t columns) {
    return any<T, matrix_dimensions>(shape::matrix(rows, columns));
  }
  template <class T>
  auto matrix() {
    return matrix<T>(rows(), columns());
  }
  template <class T>
  auto vector(std::size_t size) {
    return any<T, vector_dimensions>(shape::vector(size));
  }
  template <class T>
  auto scalar() {
    return any<T, scalar_dimensions>({});
  }

 private:
  static std::string type_suffix(vx::codegen::element_type type);
  vx::bridge::array leaf(vx::codegen::element_type type, const shape& extents);

  std::mt19937_64 random_;
  std::size_t depth_ = 0;
};

/// Adds a rule for the type and the rank of what `Make` gives.
template <class Make>
void add_rule(const char* name, Make /*make*/) {
  using made = decltype(Make{}(std::declval<grower&>()));
  using T = typename made::value_type;
  rule<T, made::dimensions>::all.push_back(
      {name, [](grower& g) { return tree<T, made::dimensions>(Make{}(g)); }});
}

// Operands are drawn one by one, since the order of a call's arguments depends on the compiler.
#define RULE(NAME, ...) add_rule(NAME, [](grower& g) { __VA_ARGS__; })
#define UNARY_RULE(A, CALL) RULE(#CALL, const auto a = g.matrix<A>(); return CALL)
#define BINARY_RULE(A, B, CALL) \
  RULE(#CALL, const auto a = g.matrix<A>(); const auto b = g.matrix<B>(); return CALL)

void add_elementwise_rules();
void add_structural_rules();
void add_reduction_rules();

}  // namespace property
