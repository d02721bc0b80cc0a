// C = A .* R and B = tanh((A .* R) x + y .* r) for each kind of mask, beside ViennaCL and Eigen.

#include <cmath>

#include "harness.hpp"

namespace bench {
namespace {

using namespace viennacl::linalg;

constexpr vx::random_key weight_key{.seed = 1, .draw = 0};
constexpr vx::random_key bias_key{.seed = 1, .draw = 1};

template <class T>
struct operands {
  explicit operands(std::size_t side)
      : size(side),
        host_a(noise<T>(size, size, 1 / std::sqrt(static_cast<double>(size)))),
        host_x(noise<T>(size, 1, 1)),
        host_y(noise<T>(1, size, 1).transpose()),
        host_weight_mask(vx::to_eigen(weight_mask()).template cast<T>()),
        host_bias_mask(vx::to_eigen(bias_mask()).template cast<T>()),
        a(vx::to_device(host_a)),
        c(vx::lazy(a)),
        x(vx::to_device(host_x)),
        y(vx::to_device(host_y)),
        b(vx::lazy(y)) {
    eigen_layer();
  }

  auto weight_mask(double keep = 0.5) const { return vx::bernoulli(size, size, keep, weight_key); }
  auto bias_mask(double keep = 0.5) const { return vx::bernoulli(size, keep, bias_key); }
  std::size_t matrix_bytes() const { return size * size * sizeof(T); }

  /// Row by row, Eigen fuses the mask into the product and makes no temporary.
  void eigen_layer() {
    host_b.resize(host_a.rows());
    for (Eigen::Index row = 0; row < host_a.rows(); ++row) {
      host_b[row] = host_a.row(row).cwiseProduct(host_weight_mask.row(row)).dot(host_x);
    }
    host_b = (host_b + host_y.cwiseProduct(host_bias_mask)).array().tanh();
  }

  bool layer_is_right() const { return (vx::to_eigen(b) - host_b).cwiseAbs().maxCoeff() < 1e-4; }
  bool product_is_right() const {
    const viennacl::range rows(size - std::min<std::size_t>(size, 64), size);
    const auto count = static_cast<Eigen::Index>(rows.size());
    return vx::to_eigen(project(c, rows, viennacl::range(0, size))) ==
           host_a.bottomRows(count).cwiseProduct(host_weight_mask.bottomRows(count));
  }

  std::size_t size;
  row_major_matrix<T> host_a;
  Eigen::VectorX<T> host_x, host_y, host_b;
  row_major_matrix<T> host_weight_mask;
  Eigen::VectorX<T> host_bias_mask;
  viennacl::matrix<T> a, c;
  viennacl::vector<T> x, y, b;
};

/// A mask stored with elements of type `Stored`, as an expression that owns it.
template <class Stored, class Order = viennacl::row_major, class Mask>
auto stored(const Mask& mask) {
  using container = std::conditional_t<vx::expr::is_matrix<Mask>, viennacl::matrix<Stored, Order>,
                                       viennacl::vector<Stored>>;
  if constexpr (std::is_same_v<Stored, std::uint8_t>) {
    return vx::as_mask(container(mask));
  } else {
    return vx::lazy(container(mask));
  }
}

template <class T>
trial layer(operands<T>& data, const auto& a, const auto& weight_mask, const auto& bias_mask,
            std::size_t mask_bytes) {
  data.b = vx::lazy(data.y);
  return {[=, &data] {
            data.b = element_tanh(prod(element_prod(a, weight_mask), data.x) +
                                  element_prod(data.y, bias_mask));
          },
          data.matrix_bytes() + mask_bytes, mask_bytes, [&data] { return data.layer_is_right(); }};
}

template <class T>
trial product(operands<T>& data, const auto& mask, std::size_t mask_bytes) {
  data.c = vx::lazy(data.a);
  return {[=, &data] { data.c = element_prod(data.a, mask); }, 2 * data.matrix_bytes() + mask_bytes,
          mask_bytes, [&data] { return data.product_is_right(); }};
}

template <class T>
trial viennacl_layer(operands<T>& data) {
  struct stock {
    viennacl::matrix<T> weight_mask;
    viennacl::vector<T> bias_mask, sums, biases;
  };
  const auto own =
      std::shared_ptr<stock>(new stock{data.weight_mask(), data.bias_mask(), data.y, data.y});
  return {[own, &data] {
            data.c = element_prod(data.a, own->weight_mask);
            own->sums = prod(data.c, data.x);
            own->biases = element_prod(data.y, own->bias_mask);
            own->sums += own->biases;
            data.b = element_tanh(own->sums);
          },
          4 * data.matrix_bytes(), 2 * data.matrix_bytes(),
          [&data] { return data.layer_is_right(); }};
}

/// Registers `run(data, weight mask, bias mask, mask bytes)` for each kind of mask.
template <class T>
void add_mask_kinds(const std::string& work, std::size_t size, auto run) {
  const auto add_stored = [&]<class Stored>(const char* way, Stored, std::size_t bits) {
    add(work, way, [=] {
      operands<T>& data = data_for<operands<T>>(size);
      return run(data, stored<Stored>(data.weight_mask()), stored<Stored>(data.bias_mask()),
                 size * size * bits / 8);
    });
  };
  add_stored("bit", bool{}, 1);
  add(work, "generated", [=] {
    operands<T>& data = data_for<operands<T>>(size);
    return run(data, data.weight_mask(), data.bias_mask(), 0);
  });
  add(work, "generated_p0.9", [=] {
    operands<T>& data = data_for<operands<T>>(size);
    trial other_mask = run(data, data.weight_mask(0.9), data.bias_mask(0.9), 0);
    other_mask.is_right = nullptr;
    return other_mask;
  });
  add_stored("byte", std::uint8_t{}, 8);
  add_stored("same_type", T{}, 8 * sizeof(T));
}

template <class T>
void add_type(const std::string& type, std::size_t size) {
  const auto add_way = [size](const std::string& work, const char* way, auto prepare) {
    add(work, way, [=] { return prepare(data_for<operands<T>>(size)); });
  };

  std::string work = "layer/" + type + "/" + std::to_string(size);
  add_mask_kinds<T>(
      work, size,
      [](operands<T>& data, const auto& weight_mask, const auto& bias_mask, std::size_t bytes) {
        return layer(data, vx::lazy(data.a), weight_mask, bias_mask, bytes);
      });
  using viennacl::column_major;
  add_way(work, "columns_bit", [](operands<T>& data) {
    return layer(data, stored<T, column_major>(vx::lazy(data.a)),
                 stored<bool, column_major>(data.weight_mask()), stored<bool>(data.bias_mask()),
                 data.size * data.size / 8);
  });
  add_way(work, "columns_generated", [](operands<T>& data) {
    return layer(data, stored<T, column_major>(vx::lazy(data.a)), data.weight_mask(),
                 data.bias_mask(), 0);
  });
  add_way(work, "viennacl", viennacl_layer<T>);
  add_way(work, "eigen", [](operands<T>& data) {
    return trial{[&data] { data.eigen_layer(); }, 2 * data.matrix_bytes(), data.matrix_bytes()};
  });

  work = "element_prod/" + type + "/" + std::to_string(size);
  add_mask_kinds<T>(work, size,
                    [](operands<T>& data, const auto& mask, const auto&, std::size_t bytes) {
                      return product(data, mask, bytes);
                    });
  add_way(work, "viennacl", [](operands<T>& data) {
    const auto mask = std::make_shared<viennacl::matrix<T>>(data.weight_mask());
    return trial{[mask, &data] { data.c = element_prod(data.a, *mask); }, 3 * data.matrix_bytes(),
                 data.matrix_bytes(), [&data] { return data.product_is_right(); }};
  });
  add_way(work, "eigen", [](operands<T>& data) {
    const auto result = std::make_shared<row_major_matrix<T>>(data.host_a);
    return trial{[result, &data] { *result = data.host_a.cwiseProduct(data.host_weight_mask); },
                 3 * data.matrix_bytes(), data.matrix_bytes()};
  });
}

void add_masked_statements(std::size_t size) {
  add_type<float>("float", size);
  add_type<double>("double", size);
}

const section masked_statements_section(10, [](const machine& target) {
  add_masked_statements(target.side);
});

}  // namespace
}  // namespace bench
