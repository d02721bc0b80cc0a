#include "viennacl_ext/codegen/view_geometry.hpp"

#include <cstdlib>
#include <numeric>
#include <utility>

namespace viennacl::ext::codegen {
namespace {

/// Runs of bits that cover a view, `pitch` apart; a pitch of 0 means just one run.
struct footprint {
  footprint(const array_view& view, std::size_t mask_bits) {
    const std::size_t bits = bits_of(view.type);
    const std::size_t unit = view.type == element_type::mask ? mask_bits : 1;
    const auto step = [&](dimension along) {
      return view.shape[along] == 1 ? 0
                                    : static_cast<std::size_t>(std::abs(view.signed_stride(along)));
    };
    const dimension outer = step(row) > step(column) ? row : column;
    const dimension inner = outer == row ? column : row;
    const std::size_t first = view.parent_offset * 8 + view.begin() * bits;
    begin = first / unit * unit;
    end = round_up(view.parent_offset * 8 + view.end() * bits, unit);
    pitch = step(outer) * bits;
    length = round_up(first + ((view.shape[inner] - 1) * step(inner) + 1) * bits, unit) - begin;
    if (pitch == bits || pitch % unit != 0) {
      pitch = 0;
      length = end - begin;
    }
  }

  std::size_t begin, end, length, pitch;
};

}  // namespace

bool is_aligned(const array_view& view) {
  const dimension contiguous = view.contiguous();
  if (contiguous == no_dimension) return false;
  if (view.shape.empty()) return true;
  const std::size_t unit = alignment_of(view.type);
  return ((view.offset | view.strides[contiguous == row ? column : row]) & (unit - 1)) == 0 &&
         view.end() <= (view.capacity & ~(unit - 1));
}

bool shares_words(const array_view& view) {
  if (view.type != element_type::mask) return false;
  return !is_aligned(view) || (!view.padded && view.shape[view.contiguous()] % word_bits != 0);
}

bool repeats_entries(const array_view& view) {
  const auto repeats = [&](dimension along) {
    return view.strides[along] == 0 && view.shape[along] > 1;
  };
  return !view.shape.empty() && (repeats(row) || repeats(column));
}

bool overlap(const array_view& a, const array_view& b, std::size_t mask_bits) {
  const auto root = [](const array_view& view) { return view.parent ? view.parent : view.buffer; };
  if (!root(a) || root(a) != root(b)) return false;
  footprint low(a, mask_bits);
  footprint high(b, mask_bits);
  if (high.begin < low.begin) std::swap(low, high);
  if (low.end <= high.begin) return false;
  const std::size_t period = std::gcd(low.pitch, high.pitch);
  if (period == 0) return true;
  const std::size_t lead = (high.begin - low.begin) % period;
  return lead < low.length || lead + high.length > period;
}

}  // namespace viennacl::ext::codegen
