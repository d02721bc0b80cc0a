#include "viennacl_ext/bridge/bit_packing.hpp"

#include <bit>
#include <cstring>

// Eight bools at a time: one multiplication moves each to its place.
namespace viennacl::ext::bridge {
namespace {

static_assert(sizeof(bool) == 1 && std::endian::native == std::endian::little);

constexpr std::uint64_t low_bits = 0x0101010101010101;

std::uint8_t pack_byte(const bool* entries, std::size_t count) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, entries, count);
  return static_cast<std::uint8_t>(bytes * 0x0102040810204080 >> 56);
}

void unpack_byte(std::uint8_t bits, bool* entries, std::size_t count) {
  const std::uint64_t own_bit = bits * low_bits & 0x8040201008040201;
  const std::uint64_t bytes = (own_bit + 0x7f * low_bits) >> 7 & low_bits;
  std::memcpy(entries, &bytes, count);
}

}  // namespace

void pack_bits(std::span<const bool> entries, std::uint8_t* packed) {
  const std::size_t whole = entries.size() / 8;
  for (std::size_t byte = 0; byte < whole; ++byte) packed[byte] = pack_byte(&entries[8 * byte], 8);
  if (entries.size() % 8 != 0) packed[whole] = pack_byte(&entries[8 * whole], entries.size() % 8);
}

void unpack_bits(const std::uint8_t* packed, std::span<bool> entries) {
  const std::size_t whole = entries.size() / 8;
  for (std::size_t byte = 0; byte < whole; ++byte) unpack_byte(packed[byte], &entries[8 * byte], 8);
  if (entries.size() % 8 != 0) unpack_byte(packed[whole], &entries[8 * whole], entries.size() % 8);
}

}  // namespace viennacl::ext::bridge
