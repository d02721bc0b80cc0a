#include "viennacl_ext/bridge/transfer.hpp"

#include <cstdint>
#include <vector>

#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bridge {
namespace {

using codegen::word_bits;

/// An array as the lines in which it is stored, counted in entries.
struct lines {
  explicit lines(const array& stored) {
    const codegen::array_view& view = stored.view;
    const auto [along, across] = line_order(view.shape, stored.row_major);
    length = view.shape[along];
    count = view.shape[across];
    pitch = count == 1 ? length : view.strides[across];
    contiguous = view.strides[along] == 1 && pitch >= length;
  }

  std::size_t length, count, pitch;
  bool contiguous;
};

runtime::region region_of(const array& numbers, std::size_t host_pitch) {
  const lines stored(numbers);
  const std::size_t bytes = bits_of(numbers.view.type) / 8;
  return {numbers.view.offset * bytes, stored.length * bytes, stored.count, stored.pitch * bytes,
          host_pitch * bytes};
}

array contiguous_like(const array& strided) {
  return allocate(strided.view.type, strided.domain(), strided.row_major, contents::unset);
}

/// Calls `visit(host index, bit index)` for every entry of a mask.
template <class Visit>
void for_each_bit(const array& mask, std::size_t host_pitch, Visit visit) {
  const lines stored(mask);
  for (std::size_t line = 0; line < stored.count; ++line) {
    for (std::size_t entry = 0; entry < stored.length; ++entry) {
      visit(line * host_pitch + entry, line * stored.pitch + entry);
    }
  }
}

}  // namespace

void upload(array& target, const void* host, std::size_t host_pitch) {
  if (target.view.shape.empty()) return;
  runtime::queue& queue = queue_of(*target.context);
  if (target.view.type == codegen::element_type::mask) {
    std::vector<std::uint32_t> words(target.view.capacity / word_bits);
    for_each_bit(target, host_pitch, [&](std::size_t entry, std::size_t bit) {
      words[bit / word_bits] |= std::uint32_t{static_cast<const bool*>(host)[entry]}
                                << bit % word_bits;
    });
    queue.write(target.view.buffer, {.line_bytes = target.view.capacity / 8}, words.data());
  } else if (lines(target).contiguous) {
    queue.write(target.view.buffer, region_of(target, host_pitch), host);
  } else {
    array staged = contiguous_like(target);
    upload(staged, host, host_pitch);
    copy_array(target, staged);
  }
}

void download(const array& source, void* host, std::size_t host_pitch) {
  if (source.view.shape.empty()) return;
  const runtime::queue& queue = queue_of(*source.context);
  if (source.view.type == codegen::element_type::mask) {
    std::vector<std::uint32_t> words(source.view.capacity / word_bits);
    queue.read(source.view.buffer, {.line_bytes = source.view.capacity / 8}, words.data());
    for_each_bit(source, host_pitch, [&](std::size_t entry, std::size_t bit) {
      static_cast<bool*>(host)[entry] = (words[bit / word_bits] >> bit % word_bits & 1U) != 0;
    });
  } else if (lines(source).contiguous) {
    queue.read(source.view.buffer, region_of(source, host_pitch), host);
  } else {
    array staged = contiguous_like(source);
    copy_array(staged, source);
    download(staged, host, host_pitch);
  }
}

void require_same_shape(const codegen::shape& host, const array& device) {
  if (host == device.view.shape) return;
  throw shape_error(runtime::concat("copy: the host has ", describe(host), ", but the device has ",
                                    describe(device.view.shape)));
}

}  // namespace viennacl::ext::bridge
