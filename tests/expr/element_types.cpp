#include <cmath>
#include <utility>

#include "support/testing.hpp"

namespace {

template <class T>
using limits = std::numeric_limits<T>;

/// C++'s product, except that a bool selects and that overflow wraps.
template <class A, class B>
auto reference_product(A a, B b) {
  using result = decltype(a * b);
  if constexpr (std::is_floating_point_v<result>) {
    return static_cast<result>(a) * static_cast<result>(b);
  } else {
    return static_cast<result>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
  }
}

/// All of one type's pairings share a kernel, which keeps the builds few.
template <class A, class... Bs>
void check_products() {
  constexpr std::size_t size = 77;
  const Eigen::VectorX<A> a = random_vector<A>(size, 1);
  const auto device_a = vx::to_device(a);
  const auto product = [&]<class B>(B) {
    const auto b = vx::to_device(random_vector<B>(size, 2));
    if constexpr (std::is_same_v<A, B>) {
      return element_prod(vx::lazy(device_a), b);
    } else {
      return element_prod(device_a, b);
    }
  };
  std::tuple<viennacl::vector<decltype(reference_product(A{}, Bs{}))>...> results;
  std::apply([&](auto&... targets) { vx::tie(targets...) = std::tuple(product(Bs{})...); },
             results);

  const auto check = [&]<class B>(B, const auto& result) {
    using expected_type = std::conditional_t<std::is_same_v<A, bool> && std::is_same_v<B, bool>,
                                             bool, decltype(A{} * B{})>;
    static_assert(std::is_same_v<typename decltype(product(B{}))::value_type, expected_type>);
    CAPTURE(typeid(B).name());
    const Eigen::VectorX<B> b = random_vector<B>(size, 2);
    std::vector<decltype(reference_product(A{}, B{}))> expected;
    for (Eigen::Index index = 0; index < a.size(); ++index) {
      expected.push_back(reference_product(a[index], b[index]));
    }
    CHECK(entries_of(result) == expected);
  };
  std::apply([&](const auto&... each) { (check(Bs{}, each), ...); }, results);
}

}  // namespace

TEMPLATE_TEST_CASE("element_prod takes every pair of element types", "[expr]", bool, std::int8_t,
                   std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
                   std::int64_t, std::uint64_t, float, double) {
  check_products<TestType, bool, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t,
                 std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, float, double>();
}

TEST_CASE("a mask selects, and a byte multiplies", "[expr][forms]") {
  const auto x = device_vector({not_a_number, infinity, -infinity, 2.F});
  const auto bytes = device_vector<std::uint8_t>({0, 0, 0, 200});
  CHECK(entries_of(element_prod(x, device_vector({false, false, false, true}))) ==
        std::vector{0.F, 0.F, 0.F, 2.F});
  CHECK(entries_of(element_prod(vx::as_mask(bytes), x)) == std::vector{0.F, 0.F, 0.F, 2.F});
  const std::vector<float> multiplied = entries_of(element_prod(x, bytes));
  CHECK(std::isnan(multiplied[1]));
  CHECK(multiplied[3] == 400);

  // A dropped weight is an ordinary 0 afterwards, and 0 times infinity is NaN.
  const auto dropped =
      element_prod(vx::to_device(Eigen::MatrixXf::Ones(1, 2)), viennacl::matrix<bool>(1, 2));
  CHECK(std::isnan(entries_of(prod(dropped, device_vector({infinity, 1.F})))[0]));
  CHECK(entries_of(prod(viennacl::matrix<bool>(1, 4), x)) == std::vector{0.F});
}

TEST_CASE("a host scalar takes a floating array's type", "[expr]") {
  const auto x = device_vector({1.F, -2.F});
  const auto y = device_vector({10.F, 20.F});
  static_assert(std::is_same_v<decltype(vx::lazy(x) * 0.5)::value_type, float>);
  CHECK(entries_of(vx::where(vx::lazy(x) > 0, vx::lazy(x) * 2 + y, 0)) == std::vector{12.F, 0.F});
  CHECK(entries_of(vx::lazy(device_vector({1, 3})) * 0.5) == std::vector{0.5, 1.5});
  CHECK(entries_of(x + device_vector({0.1, 0.2})) == std::vector{1.1, -1.8});
}

TEMPLATE_TEST_CASE("integer arithmetic is always defined", "[expr]", std::int32_t, std::int64_t) {
  using T = TestType;
  const auto a = vx::lazy(device_vector<T>({limits<T>::max(), limits<T>::min(), 7, -7}));
  const auto b = device_vector<T>({1, -1, 0, 2});
  CHECK(entries_of(a + b) == std::vector<T>{limits<T>::min(), limits<T>::max(), 7, -5});
  CHECK(entries_of(a / b) == std::vector<T>{limits<T>::max(), limits<T>::min(), 0, -3});
  CHECK(entries_of(element_abs(-a) - 1) ==
        std::vector<T>{limits<T>::max() - 1, limits<T>::max(), 6, 6});
  using U = std::make_unsigned_t<T>;
  CHECK(entries_of(vx::cast<U>(a) / vx::cast<U>(b)) ==
        std::vector<U>{limits<T>::max(), 0, 0, limits<U>::max() / 2 - 3});
}

TEMPLATE_TEST_CASE("floating to integer saturates", "[expr]", std::uint8_t, std::int32_t,
                   std::uint32_t, std::int64_t, std::uint64_t) {
  using T = TestType;
  const float just_too_large = std::ldexp(1.F, limits<T>::digits);
  const auto x =
      device_vector({not_a_number, infinity, -infinity, just_too_large, -1e30F, 5.9F, -0.9F});
  const std::vector<T> expected{
      0, limits<T>::max(), limits<T>::min(), limits<T>::max(), limits<T>::min(), 5, 0};
  CHECK(entries_of(vx::cast<T>(x)) == expected);
  CHECK(entries_of(vx::cast<T>(vx::cast<double>(x))) == expected);
}

TEMPLATE_TEST_CASE("integers compare by value", "[expr]", std::uint32_t, std::uint64_t) {
  const auto a = device_vector<int>({-1, -1, 0, 5, 5});
  const auto b =
      device_vector<TestType>({0, limits<TestType>::max(), 0, 4, limits<TestType>::max()});
  CHECK(entries_of(a < b) == std::vector{true, true, false, false, true});
  CHECK(entries_of(b <= a) == std::vector{false, false, true, true, false});
  CHECK(entries_of(a == b) == std::vector{false, false, true, false, false});
}

TEST_CASE("masks combine", "[expr][forms]") {
  const host_mask p = random_matrix<bool>(40, 70, 1);
  const host_mask q = random_matrix<bool>(40, 70, 2);
  const Eigen::MatrixXd x = random_matrix<double>(40, 70, 3);
  const auto P = vx::to_device(p);
  const auto Q = vx::to_device(q);
  CHECK(identical(vx::to_eigen((P && !Q) || (Q && !P)), p.array() != q.array()));
  CHECK(identical(vx::to_eigen(vx::where(P, Q, vx::lazy(vx::to_device(x)) >= 0.5)),
                  p.select(q, (x.array() >= 0.5).matrix())));
}

TEST_CASE("sums of masks and integers are 64-bit", "[expr][forms]") {
  const auto A = vx::to_device(Eigen::MatrixXi::Constant(2, 300, -2'000'000'000));
  const auto x = vx::to_device(Eigen::VectorX<std::uint32_t>::Constant(300, 3));
  CHECK(entries_of(prod(A, x)) == std::vector<std::int64_t>(2, -1'800'000'000'000));
  CHECK(entries_of(prod(vx::bernoulli(2, 300, 1, {}), vx::bernoulli(300, 1, {}))) ==
        std::vector<std::int64_t>(2, 300));
}

TEST_CASE("ViennaCL's own nodes are fused, with ViennaCL's meaning", "[expr]") {
  const Eigen::MatrixXf a = random_matrix<float>(20, 20, 1);
  const Eigen::VectorXf x = random_vector<float>(20, 2);
  const auto A = vx::to_device(a);
  const auto X = vx::to_device(x);
  const viennacl::vector_base<float>& base = X;
  const auto all = vx::bernoulli(20, 1, {});
  const auto fused = element_prod(all, element_tanh(prod(trans(A), X) - 2.F * X) / 4.F);
  CHECK(vx::explain(fused).launches == 1);
  CHECK(distance(vx::to_eigen(fused), (a.transpose() * x - 2 * x).array().tanh() / 4) < 1e-6);
  const auto lazy_a = vx::lazy(A);
  CHECK(distance(vx::to_eigen(prod(lazy_a, base)), a * x) < 1e-5);

  const auto bytes = device_vector<std::uint8_t>({200});
  CHECK(entries_of(vx::lazy(bytes + bytes)) == std::vector<std::uint8_t>{144});
  CHECK(entries_of(vx::lazy(bytes) + bytes) == std::vector{400});
}
