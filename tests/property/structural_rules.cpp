#include "grammar.hpp"

namespace property {
namespace {

template <class T>
auto some_block(grower& g) {
  const auto whole = g.matrix<T>(g.rows() + 3, 2 * g.columns());
  const slice rows = g.part_of(whole.size1(), g.rows());
  return project(whole, rows, g.part_of(whole.size2(), g.columns()));
}

template <class T>
void add_rearrangements() {
  RULE("trans", return trans(g.matrix<T>(g.columns(), g.rows())));
  RULE("project", return some_block<T>(g));
  RULE("row", return vx::row(g.matrix<T>(3, g.rows()), 2));
  RULE("as_row", return vx::broadcast(vx::as_row(g.vector<T>(g.columns())), g.rows(), g.columns()));
  RULE("gather", const auto from = g.vector<T>(g.awkward_size());
       return vx::gather(from, g.matrix<std::uint32_t>() % from.size()));
}

void add_generators() {
  RULE("bernoulli", return vx::bernoulli(g.rows(), g.columns(), 0.3, g.key()));
  RULE("bernoulli", return vx::bernoulli(g.rows(), 0.5, g.key()));
  RULE("uniform", return vx::uniform<float>(g.rows(), g.columns(), g.key()));
  RULE("uniform", return vx::uniform<double>(g.rows(), g.key()));
  RULE("normal", return vx::normal<float>(g.rows(), g.key()));
  RULE("normal", return vx::normal<double>(g.rows(), g.columns(), g.key()));
  RULE("indices", return vx::indices(g.rows()));
  RULE("row_indices", return vx::row_indices(g.rows(), g.columns()));
  RULE("column_indices", return vx::column_indices(g.rows(), g.columns()));
}

template <class A, class B>
void add_products() {
  RULE("matrix product", const auto a = g.matrix<A>(g.rows(), g.awkward_size());
       return prod(a, g.matrix<B>(a.size2(), g.columns())));
  RULE("matrix-vector product", const auto a = g.matrix<A>(g.rows(), g.awkward_size());
       return prod(a, g.vector<B>(a.size2())));
}

}  // namespace

void add_structural_rules() {
  add_rearrangements<bool>();
  add_rearrangements<float>();
  add_rearrangements<std::int16_t>();
  add_generators();
  add_products<float, float>();
  add_products<bool, float>();
  add_products<double, bool>();
  add_products<std::int8_t, double>();
  add_products<std::int32_t, std::uint8_t>();
  add_products<std::uint32_t, std::uint16_t>();
  add_products<bool, bool>();
  RULE("column", return vx::column(g.matrix<double>(g.rows(), 5), 3));
  RULE("diag", return diag(g.matrix<std::int32_t>(g.rows() + 2, g.rows()), -1));
  RULE("diag", const std::size_t side = std::max(g.rows(), g.columns());
       return project(diag(g.vector<double>(side), 1), range(0, g.rows()), range(0, g.columns())));
  RULE("project", return project(g.vector<std::uint8_t>(g.rows() + 4), range(3, g.rows() + 3)));
  RULE("as_column", const auto a = g.matrix<float>();
       return a - vx::as_column(g.vector<float>(g.rows())));
  RULE("broadcast", return vx::broadcast(g.scalar<std::int64_t>(), g.rows()));
  RULE("gather_or", const auto from = g.matrix<double>(33, 20);
       const auto rows = g.vector<std::int8_t>(g.rows());
       return vx::gather_or(-1, from, rows, g.vector<std::uint64_t>(g.rows())));
  RULE("outer_prod", const auto u = g.vector<float>(g.rows());
       return outer_prod(u, g.vector<bool>(g.columns())));
  RULE("batch", const auto a = g.matrix<float>(g.columns(), g.awkward_size());
       const auto masks = vx::bernoulli(a.size1(), a.size2(), 0.5, g.key()).per_example(g.rows());
       return vx::stack_rows(
           prod(element_prod(a, masks), vx::each_row(g.matrix<float>(g.rows(), a.size2())))));
  RULE("sum_over_batch", return vx::sum_over_batch(vx::each_row(g.matrix<double>(9, g.rows()))));
  RULE("u + v", const auto u = g.vector<float>(g.rows()); return u + g.vector<float>(g.rows()));
  RULE("u > s", const auto u = g.vector<double>(g.rows()); return u > g.scalar<double>());
  RULE("s * t", const auto s = g.scalar<float>(); return s * g.scalar<std::int64_t>());
}

}  // namespace property
