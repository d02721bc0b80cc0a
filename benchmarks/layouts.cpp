// The same statements on matrices of other orders, shapes and offsets.

#include <array>
#include <cmath>

#include "harness.hpp"

namespace bench {
namespace layout_work {
namespace {

using namespace viennacl::linalg;
using viennacl::range;

struct layout {
  const char* name;
  std::size_t rows, columns;
  std::size_t offset = 0;  ///< along both sides of the matrices that are viewed
  bool operands_by_columns = false, target_by_columns = false;
};

std::array<layout, 12> layouts_for(std::size_t side) {
  const std::size_t lines = side * side / 128;
  return {{{"column_major", side, side, 0, true, true},
           {"transposed", side, side, 0, true, false},
           {"odd", side - 1, side - 3},
           {"offset", side - 3, side - 3, 3},
           {"transposed_offset", side - 3, side - 3, 3, true, false},
           {"tall_128", lines, 128},
           {"tall_129", lines / 2, 129},
           {"tall_128_offset", lines / 2, 128, 3},
           {"tall_129_offset", lines / 2, 129, 3},
           {"tall_200_offset", lines / 2, 200, 3},
           {"wide_128", 128, lines},
           {"wide_125_offset", 125, lines - 3, 3}}};
}

/// A view of a new matrix, which it keeps alive.
template <class T>
auto laid_out(const layout& how, bool by_columns, std::uint64_t draw) {
  const std::size_t rows = how.offset + how.rows, columns = how.offset + how.columns;
  const auto values = by_columns ? vx::uniform(columns, rows, {.draw = draw})
                                 : vx::uniform(rows, columns, {.draw = draw});
  viennacl::matrix<T> whole;
  if constexpr (std::is_same_v<T, bool>) {
    whole = values < 0.5;
  } else {
    whole = values - 0.5;
  }
  const range down(how.offset, rows), across(how.offset, columns);
  return by_columns ? vx::trans(vx::project(whole, across, down))
                    : vx::project(whole, down, across);
}

struct operands {
  explicit operands(const layout& how)
      : A(laid_out<float>(how, how.operands_by_columns, 0)),
        B(laid_out<float>(how, how.target_by_columns, 1)),
        C(laid_out<float>(how, how.target_by_columns, 2)),
        R(laid_out<bool>(how, how.operands_by_columns, 3)),
        x((vx::uniform(how.columns, {}) - 0.5) / std::sqrt(how.columns)),
        y(vx::uniform(how.rows, {})),
        by_row(vx::lazy(y)),
        by_column(vx::lazy(x)) {}

  auto noise() const { return vx::normal(y.size(), x.size(), {}); }
  static Eigen::ArrayXd entries(const auto& vector) {
    return vx::to_eigen(vector).template cast<double>();
  }
  static Eigen::ArrayXd last_row(const auto& matrix) {
    return entries(vx::row(matrix, matrix.size1() - 1));
  }
  static bool ends_with(const viennacl::vector<float>& results, double expected) {
    return std::abs(entries(results).tail(1)[0] - expected) < 1e-3 * (1 + std::abs(expected));
  }

  decltype(laid_out<float>({}, false, 0)) A, B, C;
  decltype(laid_out<bool>({}, false, 0)) R;
  viennacl::vector<float> x, y, by_row, by_column;
  viennacl::scalar<float> total = 0;
};

struct statement {
  const char* name;
  double matrices, row_vectors, column_vectors;  ///< that must be moved, in floats
  void (*run)(operands&);
  bool (*is_right)(const operands&);
};

constexpr std::array<statement, 8> statements{{
    {"A+B", 3, 0, 0, [](operands& d) { d.C = d.A + d.B; },
     [](const operands& d) {
       return d.last_row(d.C).isApprox(d.last_row(d.A) + d.last_row(d.B), 1e-6);
     }},
    {"A.*R", 2 + 1.0 / 32, 0, 0, [](operands& d) { d.C = element_prod(d.A, d.R); },
     [](const operands& d) {
       return (d.last_row(d.C) == d.last_row(d.A) * d.last_row(d.R)).all();
     }},
    {"layer", 1 + 1.0 / 32, 2, 1,
     [](operands& d) { d.by_row = element_tanh(prod(element_prod(d.A, d.R), d.x) + d.y); },
     [](const operands& d) {
       const double sum = (d.last_row(d.A) * d.last_row(d.R) * d.entries(d.x)).sum();
       return d.ends_with(d.by_row, std::tanh(sum + d.entries(d.y).tail(1)[0]));
     }},
    {"row_sum", 1, 1, 0, [](operands& d) { d.by_row = vx::row_sum(d.A); },
     [](const operands& d) { return d.ends_with(d.by_row, d.last_row(d.A).sum()); }},
    {"column_sum", 1, 0, 1, [](operands& d) { d.by_column = vx::column_sum(d.A); },
     [](const operands& d) { return d.ends_with(d.by_column, d.last_row(vx::trans(d.A)).sum()); }},
    {"max", 1, 0, 0, [](operands& d) { d.total = vx::max(d.A); },
     [](const operands& d) {
       return vx::to_eigen(d.total) == vx::to_eigen(vx::row_max(d.A)).maxCoeff();
     }},
    {"constant", 1, 0, 0, [](operands& d) { d.C = vx::broadcast(1.F, d.C.size1(), d.C.size2()); },
     [](const operands& d) { return (d.last_row(d.C) == 1).all(); }},
    {"normal", 1, 0, 0, [](operands& d) { d.C = d.noise(); },
     [](const operands& d) { return vx::to_eigen(vx::count(d.C != d.noise())) == 0; }},
}};

void add_layouts(const machine& target) {
  if (target.side < 128) return;
  for (const layout& how : layouts_for(target.side)) {
    for (const statement& timed : statements) {
      add(std::string("layout/") + how.name + "/" + timed.name, "ours", [how, &timed] {
        std::shared_ptr<void>& shared = shared_data(how.name);
        if (!shared) shared = std::make_shared<operands>(how);
        operands& data = *static_cast<operands*>(shared.get());
        const auto rows = static_cast<double>(how.rows), columns = static_cast<double>(how.columns);
        const double floats = timed.matrices * rows * columns + timed.row_vectors * rows +
                              timed.column_vectors * columns;
        return trial{.call = [&] { timed.run(data); },
                     .traffic_bytes = static_cast<std::size_t>(floats * sizeof(float)),
                     .is_right = [&] { return timed.is_right(data); }};
      });
    }
  }
}

const section layouts_section(25, add_layouts);

}  // namespace
}  // namespace layout_work
}  // namespace bench
