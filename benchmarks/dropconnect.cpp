// A DropConnect layer of 1024 x 1024 on a batch of 128 examples, each with masks of its own.

#include "eigen_masks.hpp"
#include "harness.hpp"
#include "viennacl_ext/nn.hpp"

namespace bench {
namespace {

constexpr std::size_t side = 1024;
constexpr std::size_t examples = 128;

struct batch_data {
  explicit batch_data(std::size_t size)
      : host_a(noise<float>(size, size, 1.0 / 32)),
        host_x(noise<float>(examples, size, 1)),
        host_h(examples, size),
        host_y(noise<float>(1, size, 1)),
        x(vx::to_device(host_x)),
        layer(vx::to_device(host_a), vx::to_device(host_y), 0.5),
        masks(host_a.cols()) {}

  /// As one writes it with Eigen: a new mask from Eigen's generator for each example.
  void eigen_forward() {
    for (Eigen::Index example = 0; example < host_x.rows(); ++example) {
      const auto mask = row_major_matrix<float>::Random(host_a.rows(), host_a.cols()).array() > 0;
      const auto bias_mask = Eigen::RowVectorXf::Random(host_y.size()).array() > 0;
      host_masked = mask.select(host_a, 0);
      host_h.row(example).noalias() = host_x.row(example) * host_masked.transpose();
      host_h.row(example) = (host_h.row(example) + bias_mask.select(host_y, 0)).array().tanh();
    }
  }

  void tuned_eigen_forward() {
    for (Eigen::Index example = 0; example < host_x.rows(); ++example) {
      auto sums = host_h.row(example);
      for (Eigen::Index unit = 0; unit < host_a.rows(); ++unit) {
        sums[unit] = host_a.row(unit).cwiseProduct(masks.next()).dot(host_x.row(example));
      }
      sums = (sums + host_y.cwiseProduct(masks.next())).array().tanh();
    }
  }

  row_major_matrix<float> host_a, host_x, host_h, host_masked;
  Eigen::RowVectorXf host_y;
  viennacl::matrix<float> x;
  vx::nn::dropconnect<float> layer;
  vx::key_sequence keys{{.seed = 1}};
  row_masks masks;
};

void add_dropconnect() {
  const auto add_way = [](const std::string& work, const char* way, void (*call)(batch_data&)) {
    add(work + "/float/1024x128", way,
        [call] { return trial{[call, &data = data_for<batch_data>(side)] { call(data); }}; });
  };
  add_way("dropconnect_forward", "generated",
          [](batch_data& data) { data.layer.forward(data.x, data.keys); });
  add_way("dropconnect_forward", "eigen", [](batch_data& data) { data.eigen_forward(); });
  add_way("dropconnect_forward", "eigen_tuned",
          [](batch_data& data) { data.tuned_eigen_forward(); });
  add_way("dropconnect_step", "generated", [](batch_data& data) {
    data.layer.backward(data.layer.forward(data.x, data.keys));
    data.x -= 1e-6 * data.layer.input_gradient();
    data.layer.update(1e-6);
  });
}

const section dropconnect_layers_section(60, [](const machine& /*target*/) { add_dropconnect(); });

}  // namespace
}  // namespace bench
