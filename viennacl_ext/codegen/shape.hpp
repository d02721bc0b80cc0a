#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace viennacl::ext::codegen {

/// A vector has rows, a matrix rows and columns, and a batch of either has examples as well.
enum dimension : std::uint8_t { batch, row, column, no_dimension };
inline constexpr std::array all_dimensions{batch, row, column};

using dimension_set = std::uint8_t;

template <class... Dimensions>
constexpr dimension_set set_of(Dimensions... members) {
  return static_cast<dimension_set>(((members == no_dimension ? 0 : 1 << members) | ... | 0));
}

constexpr bool contains(dimension_set set, dimension member) { return (set & set_of(member)) != 0; }

constexpr dimension_set without(dimension_set set, dimension member) {
  return static_cast<dimension_set>(set & ~set_of(member));
}

inline constexpr dimension_set scalar_dimensions = set_of();
inline constexpr dimension_set vector_dimensions = set_of(row);
inline constexpr dimension_set matrix_dimensions = set_of(row, column);

struct shape {
  dimension_set dimensions = scalar_dimensions;
  std::array<std::size_t, 3> extents{1, 1, 1};  ///< by dimension; 1 where absent

  static shape vector(std::size_t size) { return {vector_dimensions, {1, size, 1}}; }
  static shape matrix(std::size_t rows, std::size_t columns) {
    return {matrix_dimensions, {1, rows, columns}};
  }

  constexpr bool has(dimension member) const { return contains(dimensions, member); }
  std::size_t operator[](dimension member) const { return extents[member]; }
  std::size_t entries() const { return extents[batch] * extents[row] * extents[column]; }
  constexpr shape without(dimension_set removed) const {
    shape rest{static_cast<dimension_set>(dimensions & ~removed)};
    for (const dimension member : all_dimensions) {
      if (rest.has(member)) rest.extents[member] = extents[member];
    }
    return rest;
  }
  std::size_t entries_along(dimension_set some) const {
    return without(static_cast<dimension_set>(~some)).entries();
  }
  bool empty() const { return extents[batch] == 0 || extents[row] == 0 || extents[column] == 0; }

  friend bool operator==(const shape&, const shape&) = default;
};

/// For messages: "a 3 x 4 matrix", "a vector of size 5 for each of 8 examples".
std::string describe(const shape& described);

constexpr std::size_t divide_up(std::size_t value, std::size_t unit) {
  return value / unit + (value % unit == 0 ? 0 : 1);
}

constexpr std::size_t round_up(std::size_t value, std::size_t unit) {
  return divide_up(value, unit) * unit;
}

}  // namespace viennacl::ext::codegen
