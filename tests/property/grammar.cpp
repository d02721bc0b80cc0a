#include "grammar.hpp"

#include "viennacl_ext/codegen/opencl_text.hpp"

namespace property {

using vx::bridge::array;
using vx::codegen::column;
using vx::codegen::element_type;
using vx::codegen::row;

std::size_t grower::awkward_size() {
  constexpr std::array<std::size_t, 14> sizes{1,  2,  3,  7,  16,  17,  31,
                                              32, 33, 63, 65, 127, 129, 261};
  return sizes[below(sizes.size())];
}

std::string grower::type_suffix(element_type type) {
  return ":" + (type == element_type::mask ? "bool" : vx::codegen::type_name(type));
}

array grower::container(element_type type, const shape& extents) {
  array made = vx::bridge::allocate(type, {extents}, below(2) == 0, vx::bridge::contents::unset);
  const bool extreme = below(5) == 0;
  for_every_type([&]<class T>(T) {
    if (vx::codegen::element_type_of<T>() != type) return;
    Eigen::MatrixX<T> values = random_matrix<T>(extents.entries(), 1, random_());
    using limits = std::numeric_limits<T>;
    for (T& value : values.reshaped()) {
      if constexpr (std::is_floating_point_v<T>) {
        const std::array special{T{0}, T{1}, limits::infinity(), -limits::infinity(),
                                 limits::quiet_NaN()};
        value = extreme && below(100) == 0 ? special[below(special.size())] : 3 * value;
      } else if constexpr (!std::is_same_v<T, bool>) {
        const std::array special{limits::lowest(), limits::max(), value, value, value};
        value = extreme ? special[below(special.size())] : static_cast<T>(value % 40);
      }
    }
    vx::bridge::upload(made, values.data(), {extents[column]});
  });
  return made;
}

slice grower::part_of(std::size_t whole, std::size_t count) {
  const std::size_t step = count > 1 && below(3) == 0 ? 1 + below((whole - 1) / (count - 1)) : 1;
  const std::size_t span = (count - 1) * step;
  const std::size_t start = below(3) == 0 ? 0 : below(whole - span);
  return below(8) == 0 ? slice(start + span, -step, count) : slice(start, step, count);
}

array grower::part_of(const array& whole, const shape& part) {
  const shape& outer = whole.view.shape;
  const auto indices = [&](vx::codegen::dimension along, std::size_t count) {
    return vx::expr::progression_of(part_of(outer[along], count));
  };
  const auto rows = indices(row, part[row]);
  if (part.has(column)) {
    return seen_through(whole, vx::bridge::part_of(outer, rows, indices(column, part[column])));
  }
  const std::array lines{vx::bridge::row_of(outer, below(outer[row])),
                         vx::bridge::column_of(outer, below(outer[column])),
                         vx::bridge::diagonal_of(outer, 0)};
  const auto& line = lines[below(lines.size())];
  const auto entries = vx::expr::progression_of(part_of(line.shape[row], part[row]));
  return seen_through(seen_through(whole, line), vx::bridge::part_of(line.shape, entries));
}

array grower::leaf(element_type type, const shape& extents) {
  const auto note = [&](const char* kind, array made) {
    text += kind + type_suffix(type) + (made.row_major ? " " : ":column_major ");
    return made;
  };
  if (!extents.has(row)) return note("scalar", container(type, extents));
  const std::size_t columns = extents[extents.has(column) ? column : row];
  if (arena && arena->view.type == type && below(2) == 0) {
    if (target->view.shape == extents && below(2) == 0) return note("target", *target);
    if (arena->view.shape[row] >= extents[row] && arena->view.shape[column] >= columns) {
      return note("overlap", part_of(*arena, extents));
    }
  }
  if (below(2) == 0) return note("whole", container(type, extents));
  return note(
      "view",
      part_of(container(type, shape::matrix(2 * extents[row] + 5, 2 * columns + 40)), extents));
}

}  // namespace property
