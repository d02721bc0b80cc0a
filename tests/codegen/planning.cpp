#include <sstream>

#include "support/testing.hpp"

namespace {

struct small_operands {
  Eigen::MatrixXf a = random_matrix<float>(40, 40, 1);
  Eigen::MatrixXf w = random_matrix<float>(40, 70, 2);
  Eigen::VectorXf x = random_vector<float>(40, 3);
  Eigen::VectorXf z = random_vector<float>(70, 4);
  viennacl::matrix<float> A = vx::to_device(a);
  viennacl::matrix<float> W = vx::to_device(w);
  viennacl::vector<float> X = vx::to_device(x);
  viennacl::vector<float> Z = vx::to_device(z);
};

}  // namespace

TEST_CASE_METHOD(small_operands, "a statement is cut only where it must be", "[codegen][forms]") {
  const auto check = [](const auto& value, const Eigen::MatrixXf& expected, std::size_t launches) {
    CHECK(vx::explain(value).launches == launches);
    CHECK(cost_of([&] { CHECK(distance(vx::to_eigen(value), expected) < 1e-4); }).launches ==
          launches);
  };
  const auto LA = vx::lazy(A);
  SECTION("products of one length share a loop") {
    check(prod(LA, X) - prod(trans(LA), X), a * x - a.transpose() * x, 1);
  }
  SECTION("products of two lengths do not") {
    check(prod(LA, X) + prod(vx::lazy(W), Z), a * x + w * z, 2);
  }
  SECTION("a product feeds a product") { check(prod(LA, prod(LA, X) + X), a * (a * x + x), 2); }
  SECTION("a product is spread over a matrix") {
    check(outer_prod(prod(LA, X), Z), a * x * z.transpose(), 2);
  }
  SECTION("a cheap operand is recomputed") {
    check(prod(LA, 2 * vx::lazy(X) + 1), a * (2 * x.array() + 1).matrix(), 1);
  }
  SECTION("a costly operand is not") {
    check(prod(LA, element_tanh(vx::lazy(X))), a * x.array().tanh().matrix(), 2);
  }
  SECTION("a product gives a mask") {
    const viennacl::vector<bool> positive = prod(LA, X) > 0;
    CHECK(identical(vx::to_eigen(positive), (a * x).array() > 0));
  }
}

TEST_CASE_METHOD(small_operands, "a target may overlap its operands", "[codegen][forms]") {
  SECTION("in place") {
    CHECK(cost_of([&] { X = vx::lazy(X) * 2 + X; }).launches == 1);
    CHECK(distance(vx::to_eigen(X), 3 * x) < 1e-6);
  }
  SECTION("as a product's vector") {
    X = prod(vx::lazy(A), X);
    CHECK(distance(vx::to_eigen(X), a * x) < 1e-5);
  }
  SECTION("transposed") {
    A += trans(vx::lazy(A));
    CHECK(identical(vx::to_eigen(A), a + a.transpose()));
  }
  SECTION("shifted") {
    project(Z, range(3, 70)) = vx::lazy(project(Z, range(0, 67)));
    z.tail(67) = z.head(67).eval();
    CHECK(identical(vx::to_eigen(Z), z));
  }
  SECTION("a mask, transposed") {
    viennacl::matrix<bool> R = vx::lazy(A) > 0;
    R = trans(R);
    CHECK(identical(vx::to_eigen(R), a.transpose().array() > 0));
  }
}

TEST_CASE("a sub-buffer is seen to overlap its parent", "[codegen]") {
  const Eigen::VectorXf x = random_vector<float>(9000, 1);
  auto whole = vx::to_device(x);
  const cl_buffer_region region{1024 * sizeof(float), 7000 * sizeof(float)};
  const vx::runtime::buffer part(clCreateSubBuffer(whole.handle().opencl_handle().get(),
                                                   CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                                   &region, nullptr));
  viennacl::vector<float> shifted(part.get(), 7000);
  shifted = vx::lazy(project(whole, range(0, 7000)));
  CHECK(identical(vx::to_eigen(shifted), x.head(7000)));
}

TEST_CASE_METHOD(small_operands, "tie gives several results from one kernel", "[codegen][forms]") {
  const auto sums = prod(element_prod(A, vx::bernoulli(40, 40, 1, {})), 2 * vx::lazy(X));
  viennacl::vector<float> values;
  viennacl::vector<double> squares;
  CHECK(cost_of([&] { vx::tie(values, squares) = std::tuple(sums, sums * sums); }).launches == 1);
  CHECK(distance(vx::to_eigen(values), 2 * a * x) < 1e-5);
  CHECK(distance(vx::to_eigen(squares), (2 * a * x).array().square()) < 1e-3);

  SECTION("operands are read before targets are written") {
    const Eigen::VectorXf earlier = vx::to_eigen(values);
    vx::tie(values, X) = std::tuple(vx::lazy(X), vx::lazy(values));
    CHECK(identical(vx::to_eigen(values), x));
    CHECK(identical(vx::to_eigen(X), earlier));
  }
  SECTION("masks of both orders") {
    viennacl::matrix<bool, row_major> above;
    viennacl::matrix<bool, column_major> below;
    vx::tie(above, below) = std::tuple(vx::lazy(W) > 0, vx::lazy(W) < 0);
    CHECK(identical(vx::to_eigen(above), w.array() > 0));
    CHECK(identical(vx::to_eigen(below), w.array() < 0));
  }
  SECTION("bad targets") {
    CHECK_THROWS_WITH(vx::tie(X, X) = std::tuple(sums, sums),
                      mentions("tie: targets 1 and 2 overlap"));
    CHECK_THROWS_AS(vx::tie(X, Z) = std::tuple(sums, vx::lazy(Z)), vx::shape_error);
    CHECK(identical(vx::to_eigen(X), x));
  }
}

TEST_CASE_METHOD(small_operands, "copies of an expression are computed once", "[codegen]") {
  const auto sums = prod(element_prod(A, vx::bernoulli(40, 40, 0.5, {})), 2 * vx::lazy(X));
  const auto multiplications = [](const auto& value) {
    const std::string source = vx::explain(value).kernels.at(0).source;
    int count = 0;
    for (auto at = source.find("fma("); at != std::string::npos; at = source.find("fma(", at + 1)) {
      ++count;
    }
    return count;
  };
  CHECK(multiplications(sums) > 0);
  CHECK(multiplications(sums * sums) == multiplications(sums));
}

TEST_CASE_METHOD(small_operands, "explain reports without running", "[codegen]") {
  const viennacl::matrix<bool> R(40, 70);
  vx::explanation report;
  const vx::counters cost =
      cost_of([&] { report = vx::explain(prod(A, prod(element_prod(W, R), Z))); });
  CHECK(cost.launches + cost.allocations + new_kernels(cost) == 0);
  CHECK(report.kernels.size() == 2);
  CHECK(report.temporaries == 1);
  CHECK(report.bytes_read == (40 * 70 + 70 + 40 * 40 + 40) * sizeof(float) + 40 * 70 / 8);
  CHECK(report.bytes_written == (40 + 40) * sizeof(float));
  std::ostringstream text;
  text << report;
  CHECK_THAT(text.str(), mentions("launches 2") && mentions("FP_CONTRACT OFF"));
}
