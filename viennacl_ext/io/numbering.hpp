#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <random>
#include <vector>

namespace viennacl::ext::io {

/// Numbers keys from 0 in the order in which they first appear. std::unordered_map would take
/// longer than the parsing.
template <class Key>
class numbering {
 public:
  template <class View>
  std::uint32_t number_of(const View& key) {
    if (2 * keys_.size() >= slots_.size()) grow();
    const std::uint64_t mixed = (std::hash<View>()(key) ^ salt()) * golden_ratio;
    const auto hash = static_cast<std::uint32_t>((mixed ^ mixed >> 32) * golden_ratio >> 32);
    slot& found = probe(hash, [&](const slot& at) { return keys_[at.number] == key; });
    if (found.number == vacant) {
      found = {hash, static_cast<std::uint32_t>(keys_.size())};
      keys_.emplace_back(key);
    }
    return found.number;
  }

  const std::vector<Key>& keys() const& { return keys_; }
  std::vector<Key> keys() && { return std::move(keys_); }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};
  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  struct slot {
    std::uint32_t hash = 0, number = vacant;
  };

  /// So that no file's keys can all collide, which would take quadratic time.
  static std::uint64_t salt() {
    static const std::uint64_t drawn = std::random_device()() * golden_ratio;
    return drawn;
  }

  slot& probe(std::uint32_t hash, auto is_key) {
    for (std::size_t at = hash;; ++at) {
      slot& here = slots_[at & (slots_.size() - 1)];
      if (here.number == vacant || (here.hash == hash && is_key(here))) return here;
    }
  }

  void grow() {
    std::vector<slot> earlier(std::max<std::size_t>(2 * slots_.size(), 64));
    earlier.swap(slots_);
    for (const slot& each : earlier) {
      if (each.number != vacant) probe(each.hash, [](const slot&) { return false; }) = each;
    }
  }

  std::vector<slot> slots_;
  std::vector<Key> keys_;
};

}  // namespace viennacl::ext::io
