#include "support/testing.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace {

/// DropConnect's three products, of whole numbers so that every sum is exact.
struct masked_batch {
  masked_batch(std::size_t units, std::size_t inputs, std::size_t examples, bool is_finite)
      : w((8 * random_matrix<float>(units, inputs, 1)).array().round()),
        x((8 * random_matrix<float>(examples, inputs, 2)).array().round()),
        d((8 * random_matrix<float>(examples, units, 3)).array().round()) {
    if (!is_finite) {
      w(2, 70) = not_a_number;
      x(5, 3) = infinity;
      d(9, 1) = -infinity;
    }
    for (Eigen::Index example = 0; example < x.rows(); ++example) {
      const vx::random_key key{.example = static_cast<std::uint64_t>(example)};
      const host_mask r = vx::to_eigen(vx::bernoulli(units, inputs, keep, key));
      const Eigen::MatrixXf kept = r.select(w, 0);
      forward.row(example) = (kept * x.row(example).transpose()).transpose();
      backward.row(example) = d.row(example) * kept;
      update += r.select((d.row(example).transpose() * x.row(example)).eval(), 0);
    }
  }

  /// The operands are views at that offset, among NaNs.
  void check_on_device(Eigen::Index offset) const {
    const auto view_of = [offset](const Eigen::MatrixXf& part) {
      Eigen::MatrixXf whole =
          Eigen::MatrixXf::Constant(part.rows() + 8, part.cols() + 8, not_a_number);
      whole.block(offset, offset, part.rows(), part.cols()) = part;
      const auto side = [offset](Eigen::Index size) {
        return range(static_cast<std::size_t>(offset), static_cast<std::size_t>(offset + size));
      };
      return vx::project(vx::to_device(whole), side(part.rows()), side(part.cols()));
    };
    const auto W = view_of(w);
    const auto X = view_of(x);
    const auto D = vx::each_row(view_of(d));
    const auto R = vx::bernoulli(W.size1(), W.size2(), keep, {}).per_example(X.size1());
    check(vx::stack_rows(prod(element_prod(W, R), vx::each_row(X))), forward);
    check(vx::stack_rows(prod(trans(element_prod(W, R)), D)), backward);
    check(vx::sum_over_batch(element_prod(R, outer_prod(D, vx::each_row(X)))), update);
  }

  void check(const auto& product, const Eigen::MatrixXf& expected) const {
    const vx::device& device = vx::bridge::queue_of(viennacl::ocl::current_context()).device();
    const bool has_own_kernel = device.kind != vx::device_kind::cpu &&
                                device.local_memory_bytes >= 32 << 10 &&
                                std::cmp_greater_equal(w.rows(), 2 * device.compute_units);
    if (has_own_kernel) {
      CHECK(vx::explain(product).kernels.front().source.find("needs_care") != std::string::npos);
    }
    const Eigen::ArrayXXf found = vx::to_eigen(product);
    CHECK((found == expected.array() || (found.isNaN() && expected.array().isNaN())).all());
  }

  static constexpr double keep = 0.75;
  Eigen::MatrixXf w, x, d;
  Eigen::MatrixXf forward = d, backward = x, update = Eigen::MatrixXf::Zero(w.rows(), w.cols());
};

}  // namespace

TEST_CASE("a dropped weight times an infinite input is NaN in a batch too",
          "[expr][forms][limits][lengthy]") {
  const masked_batch batch(67, 131, 65, false);
  REQUIRE(batch.forward.row(5).hasNaN());
  batch.check_on_device(0);
}

TEST_CASE("masked batches of ragged sizes", "[expr][forms][large][repetitive]") {
  const masked_batch batch(269, 391, 70, true);
  batch.check_on_device(0);
  batch.check_on_device(3);
}

TEST_CASE("long sums of a masked batch stay accurate", "[expr][forms][large]") {
  constexpr std::size_t inputs = 65536;
  const viennacl::matrix<float> tenths = 0.1F + 0 * vx::uniform(16, inputs, {});
  const auto R = vx::bernoulli(16, inputs, 1, {}).per_example(16);
  const Eigen::ArrayXXf sums =
      vx::to_eigen(vx::stack_rows(prod(element_prod(tenths, R), vx::each_row(tenths))));
  CHECK((sums / (0.01F * inputs) - 1).abs().maxCoeff() < 1e-5);
}
