#pragma once

#include <cstdint>
#include <span>

/// Between bools and bits, lowest bit first.
namespace viennacl::ext::bridge {

/// The last byte is padded with zeros.
void pack_bits(std::span<const bool> entries, std::uint8_t* packed);
void unpack_bits(const std::uint8_t* packed, std::span<bool> entries);

}  // namespace viennacl::ext::bridge
