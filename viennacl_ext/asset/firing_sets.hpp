#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "viennacl_ext/bridge/bit_containers.hpp"

namespace viennacl::ext::asset {

/// For each bin, the set of neurons that fire in it, as bits on the host.
class firing_sets {
 public:
  using word = std::uint32_t;

  /// All are empty.
  firing_sets(std::size_t neurons, std::size_t bins);

  std::size_t neurons() const { return neurons_; }
  std::size_t bins() const { return bins_; }

  void insert(std::size_t bin, std::size_t neuron) {
    words_[bin * pitch_ + neuron / codegen::word_bits] |= word{1} << neuron % codegen::word_bits;
  }
  /// A bin's set, with the first neuron in the lowest bit.
  std::span<const word> operator[](std::size_t bin) const {
    return std::span(words_).subspan(bin * pitch_, pitch_);
  }

  /// Overwrites a mask of neurons by bins.
  void copy_to(matrix<bool, column_major>& mask) const;

  friend bool operator==(const firing_sets&, const firing_sets&) = default;

 private:
  std::size_t neurons_, bins_, pitch_;
  std::vector<word> words_;
};

}  // namespace viennacl::ext::asset
