#include "viennacl_ext/bridge/transfer.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "viennacl_ext/bridge/bit_packing.hpp"
#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/bridge/window.hpp"
#include "viennacl_ext/codegen/view_geometry.hpp"
#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/queue.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::bridge {
namespace {

using codegen::divide_up;
using codegen::element_type;
using codegen::word_bits;

/// Matrices are reordered in parts of about this size, so that the temporary stays small.
constexpr std::size_t part_bytes = std::size_t{8} << 20;

std::size_t host_bytes(element_type type) { return divide_up(bits_of(type), 8); }

/// An array as the lines in which the host has it.
struct lines {
  lines(const codegen::array_view& view, host_layout host) : order(view.shape, host.row_major) {
    length = view.shape[order.along];
    count = view.shape[order.across];
    is_mask = view.type == element_type::mask;
    const std::size_t bits = bits_of(view.type);
    const std::size_t line_bytes = is_mask ? divide_up(length, word_bits) * 4 : length * bits / 8;
    const std::ptrdiff_t pitch = view.signed_stride(order.across);
    lie_alike = (view.strides[order.along] == 1 || !view.shape.has(order.along)) &&
                !shares_words(view) && (count == 1 || pitch >= static_cast<std::ptrdiff_t>(length));
    region = {view.offset * bits / 8, line_bytes, count, view.strides[order.across] * bits / 8,
              is_mask ? line_bytes : host.pitch * bits / 8};
  }

  line_order order;
  std::size_t length, count;
  bool is_mask;
  bool lie_alike;  ///< on the device too, so that a plain copy does it
  runtime::region region;
};

/// Calls `move(part, staged, host offset in bytes)` for groups of the host's lines, with a
/// temporary in the host's order.
template <class Move>
void in_parts(const array& whole, const lines& host_lines, host_layout layout, Move move) {
  const codegen::shape& shape = whole.view.shape;
  const std::size_t entry_bytes = host_bytes(whole.view.type);
  const std::size_t fitting = divide_up(part_bytes, host_lines.length * entry_bytes);
  const std::size_t group = codegen::round_up(fitting, codegen::alignment_of(whole.view.type));
  for (std::size_t first = 0; first < host_lines.count; first += group) {
    const progression some{first, 1, std::min(group, host_lines.count - first)};
    const progression all{0, 1, host_lines.length};
    array part = whole;
    if (shape.has(codegen::column)) {
      part = seen_through(whole,
                          layout.row_major ? part_of(shape, some, all) : part_of(shape, all, some));
    }
    temporary staged(part.view.type, part.domain(), layout.row_major);
    move(part, staged.get(), first * layout.pitch * entry_bytes);
  }
}

/// Whether picking a view's entries out of a plain copy is quicker than building a kernel for it.
bool is_quickly_picked(const codegen::array_view& view) {
  return view.shape.entries() <= 1 << 17 &&
         (view.end() - view.begin()) * bits_of(view.type) / 8 <= part_bytes / 2;
}

void download_and_pick(const array& source, const lines& wanted, void* host, std::size_t pitch) {
  const codegen::array_view& view = source.view;
  const std::size_t bits = bits_of(view.type);
  const std::size_t first_byte = view.begin() * bits / 8;
  std::vector<std::uint8_t> all(divide_up(view.end() * bits, 8) - first_byte);
  queue_of(*source.context).read(view.buffer, {first_byte, all.size()}, all.data());
  for (std::size_t line = 0; line < wanted.count; ++line) {
    for (std::size_t at = 0; at < wanted.length; ++at) {
      const std::size_t entry = view.offset + line * view.strides[wanted.order.across] +
                                at * view.strides[wanted.order.along];
      const std::uint8_t* from = &all[entry * bits / 8 - first_byte];
      if (wanted.is_mask) {
        static_cast<bool*>(host)[line * pitch + at] = (*from >> entry % 8 & 1) != 0;
      } else {
        std::memcpy(static_cast<std::byte*>(host) + (line * pitch + at) * bits / 8, from, bits / 8);
      }
    }
  }
}

array gapless(element_type type, const domain& where, bool row_major) {
  array laid_out = lay_out(type, where.shape, row_major);
  laid_out.context = &context_or_current(where.context);
  laid_out.unshaped = false;
  if (type == element_type::mask) return laid_out;
  const auto [along, across] = line_order(where.shape, row_major);
  if (where.shape.has(codegen::column)) laid_out.view.strides[across] = where.shape[along];
  laid_out.view.capacity = codegen::round_up(where.shape.entries(), codegen::widest_packet);
  return laid_out;
}

}  // namespace

void upload(array& target, const void* host, host_layout layout) {
  if (target.view.shape.empty()) return;
  const lines stored(target.view, layout);
  runtime::queue& queue = queue_of(*target.context);
  if (!stored.lie_alike) {
    in_parts(target, stored, layout, [&](array& part, array& staged, std::size_t offset) {
      upload(staged, static_cast<const std::byte*>(host) + offset, layout);
      copy_array(part, staged);
    });
  } else if (stored.is_mask) {
    const std::size_t pitch = stored.region.line_bytes;
    std::vector<std::uint8_t> packed(pitch * stored.count);
    for (std::size_t line = 0; line < stored.count; ++line) {
      pack_bits({static_cast<const bool*>(host) + line * layout.pitch, stored.length},
                &packed[line * pitch]);
    }
    queue.write(target.view.buffer, stored.region, packed.data());
  } else {
    queue.write(target.view.buffer, stored.region, host);
  }
}

void download(const array& source, void* host, host_layout layout) {
  if (source.view.shape.empty()) return;
  const lines stored(source.view, layout);
  runtime::queue& queue = queue_of(*source.context);
  if (!stored.lie_alike && is_quickly_picked(source.view)) {
    download_and_pick(source, stored, host, layout.pitch);
  } else if (!stored.lie_alike) {
    in_parts(source, stored, layout, [&](const array& part, array& staged, std::size_t offset) {
      copy_array(staged, part);
      download(staged, static_cast<std::byte*>(host) + offset, layout);
    });
  } else if (stored.is_mask) {
    const std::size_t pitch = stored.region.line_bytes;
    std::vector<std::uint8_t> packed(pitch * stored.count);
    queue.read(source.view.buffer, stored.region, packed.data());
    for (std::size_t line = 0; line < stored.count; ++line) {
      unpack_bits(&packed[line * pitch],
                  {static_cast<bool*>(host) + line * layout.pitch, stored.length});
    }
  } else {
    queue.read(source.view.buffer, stored.region, host);
  }
}

temporary::temporary(element_type type, const domain& where, bool row_major)
    : array_(gapless(type, where, row_major)),
      lease_(queue_of(*array_.context).borrow(array_.view.capacity * bits_of(type) / 8)) {
  array_.view.buffer = lease_.get();
}

void read_back(const assignable& value, context_pointer context, element_type type, void* host) {
  // A mask converts to a byte of 0 or 1, which is a bool.
  temporary result(type == element_type::mask ? element_type::u8 : type, {{}, context}, true);
  value.assign_to(result.get());
  download(result.get(), host, {});
}

void require_same_shape(std::string_view operation, const codegen::shape& host,
                        const codegen::shape& device) {
  if (host == device) return;
  throw shape_error(runtime::concat(operation, ": the host has ", describe(host),
                                    ", but the device has ", describe(device)));
}

}  // namespace viennacl::ext::bridge
