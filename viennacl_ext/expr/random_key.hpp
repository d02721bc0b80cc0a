#pragma once

#include <cstdint>

namespace viennacl::ext {

/// Selects a random mask. Equal keys give equal masks, on every device and in every release.
struct random_key {
  static constexpr std::uint64_t draws_per_seed = std::uint64_t{1} << 27;

  std::uint64_t seed = 0;
  std::uint64_t draw = 0;     ///< below 2^27; new for each step, layer and bias
  std::uint64_t example = 0;  ///< below 2^32
};

/// Hands out keys that never repeat. Share one among all the layers of a network.
class key_sequence {
 public:
  /// To resume a sequence, pass what peek() gave.
  explicit key_sequence(random_key first) : next_(first) {}

  random_key peek() const { return next_; }
  random_key next() {
    const random_key key = next_;
    if (++next_.draw == random_key::draws_per_seed) {
      // A large odd step: it visits every seed, and keeps clear of the small ones that people pick.
      next_.seed += 0x9E3779B97F4A7C15;
      next_.draw = 0;
    }
    return key;
  }

 private:
  random_key next_;
};

}  // namespace viennacl::ext
