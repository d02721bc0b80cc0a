#include "grammar.hpp"

namespace property {
namespace {

template <class T>
auto any_matrix(grower& g) {
  const std::size_t rows = g.awkward_size();
  return g.matrix<T>(rows, g.awkward_size());
}

}  // namespace

#define OF_VECTOR(NAME, T) RULE(#NAME, return vx::NAME(g.vector<T>(g.awkward_size())))
#define OF_MATRIX(NAME, T) RULE(#NAME, return vx::NAME(any_matrix<T>(g)))
#define BY_ROW(NAME, T) \
  RULE("row_" #NAME, return vx::row_##NAME(g.matrix<T>(g.rows(), g.awkward_size())))
#define BY_COLUMN(NAME, T) \
  RULE("column_" #NAME, return vx::column_##NAME(g.matrix<T>(g.awkward_size(), g.rows())))

void add_reduction_rules() {
  OF_VECTOR(sum, float);
  OF_MATRIX(sum, std::int8_t);
  OF_MATRIX(sum, double);
  BY_ROW(sum, float);
  BY_COLUMN(sum, std::uint32_t);
  OF_MATRIX(mean, float);
  BY_COLUMN(mean, std::int64_t);
  OF_VECTOR(min, std::uint64_t);
  BY_ROW(min, std::int8_t);
  BY_COLUMN(min, bool);
  OF_MATRIX(max, float);
  BY_ROW(max, std::uint16_t);
  BY_COLUMN(max, double);
  OF_VECTOR(argmin, double);
  BY_COLUMN(argmin, std::uint8_t);
  OF_MATRIX(argmax, std::int32_t);
  BY_ROW(argmax, float);
  OF_VECTOR(count, bool);
  OF_MATRIX(count, bool);
  BY_ROW(count, bool);
  OF_MATRIX(any, std::int16_t);
  BY_ROW(any, bool);
  OF_VECTOR(all, bool);
  BY_COLUMN(all, std::int32_t);
  OF_VECTOR(norm_1, std::int16_t);
  BY_ROW(norm_1, float);
  OF_VECTOR(norm_2, float);
  BY_COLUMN(norm_2, double);
  OF_VECTOR(norm_inf, double);
  OF_MATRIX(norm_frobenius, float);
  RULE("inner_prod", const auto u = g.vector<float>(g.awkward_size());
       return inner_prod(u, g.vector<double>(u.size())));
  RULE("inner_prod", const auto a = any_matrix<std::int32_t>(g);
       return inner_prod(a, g.matrix<bool>(a.size1(), a.size2())));
  RULE("row_inner_prod", const auto a = g.matrix<float>(g.rows(), g.awkward_size());
       return vx::row_inner_prod(a, g.matrix<float>(a.size1(), a.size2())));
}

}  // namespace property
