#include <viennacl/linalg/norm_2.hpp>

#include "support/testing.hpp"

TEMPLATE_TEST_CASE("reductions agree with Eigen's own", "[expr][forms][limits]", row_major,
                   column_major) {
  const Eigen::MatrixXf a = random_matrix<float>(37, 530, 1);
  const auto A = vx::lazy(vx::to_device<TestType>(a));
  CHECK_AGREES(sum(A), a.sum());
  CHECK_AGREES(row_mean(A), a.rowwise().mean());
  CHECK_AGREES(column_min(A), a.colwise().minCoeff());
  CHECK_AGREES(norm_frobenius(A), a.norm());
  CHECK_AGREES(column_count(A > 0.5), (a.array() > 0.5F).colwise().count());
  Eigen::Index row = 0;
  Eigen::Index column = 0;
  a.maxCoeff(&row, &column);
  CHECK(argmax(A) == row * a.cols() + column);
}

TEMPLATE_TEST_CASE("a sum of masked products drops what the mask drops", "[expr][forms]", float,
                   double) {
  const host_mask r = random_matrix<bool>(5, 43, 1);
  const Eigen::MatrixX<TestType> a = random_matrix<TestType>(5, 43, 2);
  const Eigen::MatrixX<TestType> b = random_matrix<TestType>(5, 43, 3);
  const Eigen::MatrixX<TestType> kept = r.select(a.cwiseProduct(b), 0);
  const auto A = vx::lazy(vx::to_device(r.select(a, not_a_number).eval()));
  const auto B = vx::lazy(vx::to_device(r.select(b, infinity).eval()));
  const auto terms = element_prod(vx::to_device(r), element_prod(A, B));
  CHECK_AGREES(row_sum(terms), kept.rowwise().sum());
  CHECK_AGREES(column_sum(terms), kept.colwise().sum());
  CHECK(vx::explain(row_sum(terms)).kernels.front().source.find("? fma(") != std::string::npos);
}

TEST_CASE("long lines with a generated mask", "[expr][forms][lengthy]") {
  CHECK_AGREES(row_sum(element_prod(vx::to_device(random_matrix<float>(2, 17001, 1)),
                                    vx::bernoulli(2, 17001, 0.9, {.seed = 1}))));
}

TEST_CASE("norms and inner products", "[expr]") {
  const Eigen::VectorXd x = random_vector<double>(1000, 1);
  const Eigen::VectorXf y = random_vector<float>(1000, 2);
  const auto X = vx::to_device(x);
  CHECK_AGREES(inner_prod(X, vx::to_device(y)), x.dot(y.cast<double>()));
  CHECK_AGREES(vx::norm_1(X), x.lpNorm<1>());
  CHECK_AGREES(vx::norm_inf(X), x.lpNorm<Eigen::Infinity>());
  CHECK_AGREES(vx::lazy(X) / norm_2(X), x.normalized());  // ViennaCL's node, taken over.
}

TEST_CASE("norm_2 neither overflows nor underflows", "[expr]") {
  for (const float unit : {1e-37F, 1e-25F, 0x1p-42F, 1.F, 0x1.3p38F, 1e25F, 6e37F}) {
    CAPTURE(unit);
    const float norm = vx::norm_2(device_vector({3 * unit, -4 * unit}));
    CHECK(std::abs(norm / (5 * unit) - 1) < 1e-6);
  }
  CHECK(static_cast<float>(vx::norm_2(device_vector({infinity, 1.F}))) == infinity);
  CHECK(std::isnan(static_cast<float>(vx::norm_2(device_vector({infinity, not_a_number})))));
}

TEST_CASE("extremes take the first of equals, and a NaN before all", "[expr][forms]") {
  Eigen::VectorXf x = Eigen::VectorXf::Constant(5000, -infinity);
  const auto both = [&] {
    const auto X = vx::to_device(x);
    return std::pair<std::int64_t, float>(vx::argmax(X), vx::max(X));
  };
  CHECK(both() == std::pair<std::int64_t, float>(0, -infinity));
  x[4999] = x[1300] = x[1301] = x[2500] = 2;
  CHECK(both() == std::pair<std::int64_t, float>(1300, 2));
  x[4000] = x[3001] = not_a_number;
  CHECK(both().first == 3001);
  CHECK(std::isnan(both().second));
}

TEST_CASE("long reductions are split, and float sums stay accurate at 2^26 entries",
          "[expr][forms][large]") {
  constexpr std::size_t size = std::size_t{1} << 26;
  const auto relative_error = [](float sum, double exact) { return std::abs(sum / exact - 1); };
  // Equal terms round the same way every time; a running float sum would stop at 2^21.
  const viennacl::vector<float> tenths = vx::broadcast(0.1F, size);
  CHECK(relative_error(vx::sum(tenths), double{0.1F} * size) < 1e-6);
  const auto tall = vx::broadcast(vx::as_row(device_vector({0.1F, 0.7F})), size, 2);
  CHECK(relative_error(vx::to_eigen(vx::column_sum(tall))[1], double{0.7F} * size) < 1e-6);
  CHECK(vx::argmin(vx::where(vx::indices(size) >= 50'000'001, 0, tenths)) == 50'000'001);
  CHECK(std::isinf(static_cast<float>(sum(vx::where(vx::indices(size) == 7, infinity, tenths)))));
}

TEST_CASE("a GPU shares a reduction of a million entries among its groups", "[expr][forms]") {
  const vx::explanation plan = vx::explain(vx::sum(vx::indices(1 << 20)));
  CHECK(plan.launches ==
        (vx::use_device().kind == vx::device_kind::cpu || vx::use_device().compute_units == 1 ? 1
                                                                                              : 2));
}

TEST_CASE("stored masks are counted by the word", "[expr][forms]") {
  const host_mask r = random_matrix<bool>(9, 333, 1);
  const host_mask s = random_matrix<bool>(9, 333, 2);
  const auto R = vx::to_device(r);
  const auto both = R && vx::to_device(s);
  CHECK(identical(vx::to_eigen(row_count(both)), (r.array() && s.array()).rowwise().count()));
  CHECK_THAT(vx::explain(row_count(both)).kernels.at(0).source, mentions("count_bits"));
  CHECK(count(!R) == r.size() - r.count());
  CHECK((any(R) && !all(R) && all(R || !R)));
}

TEST_CASE("many short lines are reduced under masks at any offset", "[expr][forms][lengthy]") {
  using viennacl::range;
  const std::size_t lines = 256 * vx::use_device().compute_units + 3;
  // Less than a word, a last packet of one entry, and more than a tile that ends with its buffer.
  const std::size_t length = GENERATE(5U, 129U, 609U);
  const auto view = [&](const auto& whole, std::size_t offset) {
    return vx::project(whole, range(0, lines), range(offset, offset + length));
  };
  const auto rows = static_cast<Eigen::Index>(lines), columns = static_cast<Eigen::Index>(length);
  const Eigen::MatrixXf a = (100 * random_matrix<float>(rows, columns + 1, 1)).array().round();
  const host_mask r = random_matrix<bool>(rows, columns + 31, 2);
  const viennacl::matrix<float> A = vx::to_device(a);
  const viennacl::matrix<bool> R = vx::to_device(r);

  const auto kept = r.middleCols(3, columns).array() && !r.rightCols(columns).array();
  CHECK(identical(vx::to_eigen(vx::row_sum(vx::where(view(R, 3) && !view(R, 31), view(A, 1), 0))),
                  kept.select(a.rightCols(columns).array(), 0.F).rowwise().sum()));
}

TEST_CASE("scalars stay on the device", "[expr][forms]") {
  auto x = device_vector({1.F, 2.F, 5.F});
  viennacl::scalar<float> total = vx::sum(x);
  viennacl::scalar<long> place;
  const auto step = [&] {
    vx::tie(total, place) = std::tuple(vx::sum(x), vx::argmax(x));
    total *= vx::lazy(0.5F);
    x = vx::lazy(x) / total + place;
  };
  step();
  CHECK(entries_of(x) == std::vector{2.25F, 2.5F, 3.25F});
  const vx::counters cost = cost_of(step);
  CHECK(cost.launches == 3);
  CHECK(cost.waits + cost.allocations == 0);
  CHECK(static_cast<float>(total) == 4);
  CHECK(cost_of([&] { CHECK(vx::min(x) > 2); }).allocations <= 1);
  CHECK(cost_of([&] { CHECK(vx::min(x) > 2); }).allocations == 0);
  CHECK_THROWS_WITH(vx::lazy(x) * viennacl::scalar<float>(), mentions("never given a value"));
}

TEST_CASE("reductions of nothing", "[expr][errors]") {
  const viennacl::vector<float> none;
  CHECK(vx::sum(none) == 0);
  CHECK(vx::norm_inf(none) == 0);
  CHECK((vx::all(none) && !vx::any(none)));
  CHECK_THROWS_WITH(vx::max(none), mentions("max: there are no entries"));
  CHECK_THROWS_AS(vx::mean(none), vx::shape_error);
  CHECK_THROWS_AS(vx::row_argmin(vx::broadcast(1, 3, 0)), vx::shape_error);
  CHECK(vx::to_eigen(vx::row_argmin(vx::broadcast(1, 0, 3))).size() == 0);
}
