#include "viennacl_ext/asset/firing_sets.hpp"

#include "viennacl_ext/bridge/array.hpp"
#include "viennacl_ext/runtime/queue.hpp"

namespace viennacl::ext::asset {

// Padded as a mask's lines are, so that one plain transfer copies them all.
firing_sets::firing_sets(std::size_t neurons, std::size_t bins)
    : neurons_(neurons),
      bins_(bins),
      pitch_(codegen::round_up(neurons, codegen::block_bits) / codegen::word_bits),
      words_(pitch_ * bins) {}

void firing_sets::copy_to(matrix<bool, column_major>& mask) const {
  const bridge::array& bits = mask.bits();
  bridge::require_same_shape("asset", codegen::shape::matrix(neurons_, bins_), bits.view.shape);
  if (words_.empty()) return;
  const std::size_t line_bytes = pitch_ * sizeof(word);
  bridge::queue_of(*bits.context)
      .write(
          bits.view.buffer,
          {.line_bytes = line_bytes,
           .lines = bins_,
           .device_pitch = bits.view.strides[codegen::column] / codegen::word_bits * sizeof(word),
           .host_pitch = line_bytes},
          words_.data());
}

}  // namespace viennacl::ext::asset
