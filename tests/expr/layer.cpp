#include "support/reference_masks.hpp"
#include "support/testing.hpp"

namespace {

using matrix_shape = std::pair<std::size_t, std::size_t>;

std::vector<matrix_shape> awkward_shapes() {
  std::vector<matrix_shape> shapes{{100003, 2}, {2, 100003}, {3, 800001}, {5000, 300}, {40, 9000}};
  for (const std::size_t rows : {0U, 1U, 31U, 33U, 127U, 129U, 1000U}) {
    for (const std::size_t columns : {0U, 1U, 31U, 33U, 127U, 129U, 1000U}) {
      shapes.emplace_back(rows, columns);
    }
  }
  return shapes;
}

template <class T, class Order, class MaskOrder>
void check_layer(std::size_t rows, std::size_t columns) {
  CAPTURE(rows, columns);
  const vx::random_key weight_key{.seed = 42, .draw = 0, .example = 3};
  const vx::random_key bias_key{.seed = 42, .draw = 1};
  const host_mask mask = reference_mask(rows, columns, 0.75, weight_key);
  const Eigen::VectorX<bool> bias_mask = reference_mask(rows, 0.75, bias_key);
  // Sums of about 1 keep tanh from hiding errors. Whatever is dropped is poisoned.
  const auto scale = static_cast<T>(1 / std::sqrt(static_cast<double>(columns + 1)));
  const Eigen::MatrixX<T> a =
      mask.select(random_matrix<T>(rows, columns, 1) * scale, T{not_a_number});
  const Eigen::VectorX<T> x = random_vector<T>(columns, 2);
  const Eigen::VectorX<T> y = bias_mask.select(random_vector<T>(rows, 3), T{infinity});
  const Eigen::MatrixXd kept = mask.select(a, 0).template cast<double>();
  const Eigen::VectorXd expected =
      (kept * x.template cast<double>() + bias_mask.select(y, 0).template cast<double>())
          .array()
          .tanh();

  const auto A = vx::to_device<Order>(a);
  const auto X = vx::to_device(x);
  const auto Y = vx::to_device(y);
  const auto check = [&](const auto& R, const auto& r) {
    auto B = vx::to_device(Eigen::VectorX<T>::Constant(y.size(), not_a_number));
    const auto layer = [&] { B = element_tanh(prod(element_prod(A, R), X) + element_prod(Y, r)); };
    const vx::counters first = cost_of(layer);
    const Eigen::VectorX<T> result = vx::to_eigen(B);
    CHECK(distance(result, expected) < 100 * std::numeric_limits<T>::epsilon());

    const vx::counters again = cost_of(layer);
    CHECK(identical(vx::to_eigen(B), result));
    CHECK(again.allocations + new_kernels(again) + again.waits == 0);
    if (columns > 100000) {
      CHECK(again.launches <= 2);
    } else {
      CHECK(first.launches == (rows == 0 ? 0 : 1));
      CHECK(first.allocations == 0);
    }
  };
  check(vx::to_device<MaskOrder>(mask), vx::to_device(bias_mask));
  if constexpr (std::is_same_v<Order, MaskOrder>) {
    check(vx::bernoulli(rows, columns, 0.75, weight_key), vx::bernoulli(rows, 0.75, bias_key));
  }
}

}  // namespace

TEMPLATE_TEST_CASE("the layer is one launch and agrees with Eigen",
                   "[expr][forms][large][repetitive]", float, double) {
  for (const auto& [rows, columns] : awkward_shapes()) {
    check_layer<TestType, row_major, row_major>(rows, columns);
    check_layer<TestType, column_major, column_major>(rows, columns);
  }
}

TEST_CASE("the layer takes a mask of the other order", "[expr][forms][lengthy][limits]") {
  for (const auto& [rows, columns] : {matrix_shape{33, 1000}, {1000, 129}}) {
    check_layer<float, row_major, column_major>(rows, columns);
    check_layer<float, column_major, row_major>(rows, columns);
  }
}

TEMPLATE_TEST_CASE("the backward product and the update are one launch each",
                   "[expr][forms][lengthy][limits]", row_major, column_major) {
  const auto [rows, columns] = GENERATE(matrix_shape{129, 1000}, matrix_shape{1000, 33});
  const host_mask mask = reference_mask(rows, columns, 0.5, {.seed = 7});
  const Eigen::MatrixXf a = random_matrix<float>(rows, columns, 1);
  const Eigen::VectorXf d = random_vector<float>(rows, 2);
  const Eigen::VectorXf x = random_vector<float>(columns, 3);
  const auto D = vx::to_device(d);
  const auto X = vx::to_device(x);
  const auto check = [&](const auto& R) {
    auto A = vx::to_device<TestType>(a);
    auto back = vx::to_device(x);
    const vx::counters cost = cost_of([&] {
      back = prod(trans(element_prod(A, R)), D) * 0.5;
      A -= 0.25 * element_prod(R, outer_prod(D, X));
    });
    CHECK(cost.launches == 2);
    CHECK(cost.allocations == 0);
    CHECK(distance(vx::to_eigen(back), mask.select(a, 0).matrix().transpose() * d / 2) < 2e-5);
    CHECK(identical(vx::to_eigen(A), a - 0.25F * mask.select(d * x.transpose(), 0).matrix()));
  };
  check(vx::to_device<TestType>(mask));
  check(vx::bernoulli(rows, columns, 0.5, {.seed = 7}));
}

TEST_CASE("a loop over single examples does not build, allocate or wait", "[expr]") {
  const Eigen::MatrixXf examples = random_matrix<float>(64, 30, 1);
  Eigen::MatrixXf a = random_matrix<float>(48, 64, 2) / 8;
  auto A = vx::to_device(a);
  auto x = vx::to_device(Eigen::VectorXf::Zero(64));
  auto b = vx::to_device(Eigen::VectorXf::Zero(48));
  viennacl::matrix<bool> R(48, 64);
  Eigen::VectorXf reused;
  for (int step = 0; step < examples.cols(); ++step) {
    const vx::random_key key{.draw = static_cast<std::uint64_t>(step)};
    const vx::counters cost = cost_of([&] {
      vx::copy(reused = examples.col(step), x);
      reused.setConstant(not_a_number);
      R = vx::bernoulli(48, 64, 0.5, key);
      b = element_tanh(prod(element_prod(A, R), x));
      A -= 0.01 * element_prod(R, outer_prod(b, x));
    });
    if (step > 0) CHECK(new_kernels(cost) + cost.allocations + cost.waits == 0);
    const Eigen::MatrixXf mask = reference_mask(48, 64, 0.5, key).cast<float>();
    const Eigen::VectorXf h = (a.cwiseProduct(mask) * examples.col(step)).array().tanh();
    a -= 0.01F * mask.cwiseProduct(h * examples.col(step).transpose());
  }
  CHECK(distance(vx::to_eigen(A), a) < 1e-5);
}

TEMPLATE_TEST_CASE("long float sums stay accurate", "[expr][forms][large]", row_major,
                   column_major) {
  constexpr int columns = 500000;
  const auto A = vx::to_device<TestType>(Eigen::MatrixXf::Constant(5, columns, 0.1F));
  const auto x = vx::to_device(Eigen::VectorXf::Ones(columns));
  const double exact = double{0.1F} * columns;
  CHECK(distance(vx::to_eigen(prod(vx::lazy(A), x)), Eigen::VectorXd::Constant(5, exact)) <
        1e-4 * exact);
}

TEST_CASE("a result larger than the cache is stored whole", "[expr]") {
  const std::size_t cache_bytes = std::max<std::size_t>(vx::use_device().cache_bytes, 1 << 23);
  const std::size_t size = cache_bytes / sizeof(float) + 21;
  const Eigen::VectorXf x = random_vector<float>(size, 1);
  CHECK(identical(vx::to_eigen(vx::lazy(vx::to_device(x)) * 2), 2 * x));
}
