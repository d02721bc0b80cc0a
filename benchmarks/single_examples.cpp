// Training on one example at a time: upload x, draw fresh masks, run forward, update A and y.

#include "eigen_masks.hpp"
#include "harness.hpp"

namespace bench {
namespace {

using namespace viennacl::linalg;

constexpr float rate = 1e-6F;

struct loop_data {
  explicit loop_data(std::size_t side)
      : size(side),
        host_a(noise<float>(size, size, 1.0 / 32)),
        host_mask(host_a),
        host_x(noise<float>(size, 1, 1)),
        host_y(noise<float>(size, 1, 0.1)),
        host_bias_mask(host_y),
        host_b(host_y),
        a(vx::to_device(host_a)),
        float_mask(vx::lazy(a)),
        scratch(vx::lazy(a)),
        x(vx::to_device(host_x)),
        y(vx::to_device(host_y)),
        b(vx::lazy(y)),
        float_bias_mask(vx::lazy(y)),
        sums(vx::lazy(y)),
        biases(vx::lazy(y)),
        masks(host_a.cols()) {}

  // The output stands in for the back-propagated error, which costs every way the same.
  void train(const auto& weight_mask, const auto& bias_mask) {
    vx::copy(host_x, x);
    b = element_tanh(prod(element_prod(a, weight_mask), x) + element_prod(y, bias_mask));
    a -= rate * element_prod(weight_mask, outer_prod(b, x));
    y -= rate * element_prod(bias_mask, b);
  }

  void with_generated_masks() {
    const auto weight_mask = vx::bernoulli(size, size, 0.5, keys.next());
    train(weight_mask, vx::bernoulli(size, 0.5, keys.next()));
  }

  void with_bit_masks() {
    bit_mask = vx::bernoulli(size, size, 0.5, keys.next());
    bit_bias_mask = vx::bernoulli(size, 0.5, keys.next());
    train(bit_mask, bit_bias_mask);
  }

  void draw_on_host() {
    for (auto row : host_mask.rowwise()) row = masks.next();
    host_bias_mask = masks.next();
  }

  /// ViennaCL has no generator on the device, so its masks are uploaded.
  void with_viennacl() {
    draw_on_host();
    viennacl::fast_copy(host_mask.data(), host_mask.data() + host_mask.size(), float_mask);
    viennacl::fast_copy(host_bias_mask.data(), host_bias_mask.data() + size,
                        float_bias_mask.begin());
    viennacl::fast_copy(host_x.data(), host_x.data() + size, x.begin());
    scratch = element_prod(a, float_mask);
    sums = prod(scratch, x);
    biases = element_prod(y, float_bias_mask);
    sums += biases;
    b = element_tanh(sums);
    scratch = outer_prod(b, x);
    scratch = element_prod(scratch, float_mask);
    a -= rate * scratch;
    biases = element_prod(b, float_bias_mask);
    y -= rate * biases;
  }

  void with_eigen() {
    draw_on_host();
    for (Eigen::Index row = 0; row < host_a.rows(); ++row) {
      host_b[row] = host_a.row(row).cwiseProduct(host_mask.row(row)).dot(host_x);
    }
    host_b = (host_b + host_y.cwiseProduct(host_bias_mask)).array().tanh();
    for (Eigen::Index row = 0; row < host_a.rows(); ++row) {
      host_a.row(row) -= rate * host_b[row] * host_mask.row(row).cwiseProduct(host_x.transpose());
    }
    host_y -= rate * host_bias_mask.cwiseProduct(host_b);
  }

  std::size_t size;
  row_major_matrix<float> host_a, host_mask;
  Eigen::VectorXf host_x, host_y, host_bias_mask, host_b;
  viennacl::matrix<float> a, float_mask, scratch;
  viennacl::vector<float> x, y, b, float_bias_mask, sums, biases;
  viennacl::matrix<bool> bit_mask;
  viennacl::vector<bool> bit_bias_mask;
  vx::key_sequence keys{{.seed = 1}};
  row_masks masks;
};

void add_single_examples() {
  for (const std::size_t size : {256U, 1024U}) {
    const auto add_way = [size](const char* way, void (loop_data::*step)(),
                                std::size_t extra_bits) {
      add("single_example/float/" + std::to_string(size), way, [=] {
        return trial{[step, &data = data_for<loop_data>(size)] { (data.*step)(); }, 0,
                     size * size * extra_bits / 8};
      });
    };
    add_way("generated", &loop_data::with_generated_masks, 0);
    add_way("bit", &loop_data::with_bit_masks, 1);
    add_way("viennacl", &loop_data::with_viennacl, 64);
    add_way("eigen", &loop_data::with_eigen, 32);
  }
}

const section single_examples_section(70, [](const machine& /*target*/) { add_single_examples(); });

}  // namespace
}  // namespace bench
