// Matrix products beside ViennaCL's and one-thread Eigen's.

#include "harness.hpp"

namespace bench {
namespace {

using namespace viennacl::linalg;
using vx::lazy;

template <class T>
struct factors {
  explicit factors(std::size_t size)
      : a(noise<T>(size, size, 1)),
        b(a.reverse()),
        c(a),
        A(vx::to_device(a)),
        B(vx::to_device(b)),
        C(lazy(A)) {}

  /// Checks a few rows, since Eigen would take long over all.
  bool has_product() const {
    return vx::compare(vx::project(C, viennacl::range(0, 4), viennacl::range(0, C.size2())),
                       a.topRows(4) * b, {{.absolute = 1e4 * std::numeric_limits<T>::epsilon()}})
        .ok();
  }

  row_major_matrix<T> a, b, c;
  viennacl::matrix<T> A, B, C;
};

template <class T>
void add_plain_product(const std::string& work, std::size_t size, bool with_eigen) {
  const auto checked = [size](void (*multiply)(factors<T>&)) {
    return [=] {
      auto& d = data_for<factors<T>>(size);
      d.C = vx::broadcast(0, size, size);
      return trial{.call = [&d, multiply] { multiply(d); },
                   .is_right = [&d] { return d.has_product(); }};
    };
  };
  add(work, "ours", checked([](factors<T>& d) { d.C = prod(lazy(d.A), d.B); }));
  add(work, "viennacl", checked([](factors<T>& d) { d.C = prod(d.A, d.B); }));
  if (!with_eigen) return;
  add(work, "eigen",
      [size] { return trial{[&d = data_for<factors<T>>(size)] { d.c.noalias() = d.a * d.b; }}; });
}

void add_products(std::size_t size) {
  const std::string work = "product/float/" + std::to_string(size);
  const bool with_eigen = size <= 1024;
  add_plain_product<float>(work, size, with_eigen);
  add(work, "times_transpose", [size] {
    return trial{[&d = data_for<factors<float>>(size)] { d.C = prod(lazy(d.A), trans(d.B)); }};
  });
  add(work, "masked_tanh_layer", [size] {
    return trial{[&d = data_for<factors<float>>(size), size] {
      const auto R = vx::bernoulli(size, size, 0.5, {});
      d.C = element_tanh(prod(element_prod(d.A, R), d.B) + vx::as_column(vx::row(d.B, 0)));
    }};
  });
  add(work, "mask_by_mask", [size] {
    const viennacl::matrix<bool> R = vx::bernoulli(size, size, 0.5, {});
    return trial{[&d = data_for<factors<float>>(size), R] { d.C = prod(R, trans(R)); }};
  });
  add_plain_product<double>("product/double/" + std::to_string(size), size, with_eigen);
}

const section products_section(30, [](const machine& target) {
  add_products(target.is_cpu ? 1024 : 4096);
});

}  // namespace
}  // namespace bench
