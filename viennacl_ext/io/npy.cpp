#include "viennacl_ext/io/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "viennacl_ext/io/file.hpp"
#include "viennacl_ext/io/numbers.hpp"
#include "viennacl_ext/io/python_dictionary.hpp"

namespace viennacl::ext::io {
namespace {

using codegen::element_type;
using runtime::concat;

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr char own_byte_order = std::endian::native == std::endian::little ? '<' : '>';
/// In the order of element_type.
constexpr std::array<std::string_view, 11> npy_type_names{"b1", "i1", "u1", "i2", "u2", "i4",
                                                          "u4", "i8", "u8", "f4", "f8"};

std::size_t npy_entry_bytes(element_type type) { return (bits_of(type) + 7) / 8; }

template <class T>
long double npy_entry(const npy_array& array, std::size_t stored) {
  std::array<char, sizeof(T)> bytes{};
  std::memcpy(bytes.data(), array.data.data() + stored * sizeof(T), sizeof(T));
  if (array.is_swapped) std::ranges::reverse(bytes);
  return static_cast<long double>(std::bit_cast<T>(bytes));
}

/// Takes the magic string, the version and the header, and gives the header's dictionary.
std::optional<std::string_view> take_npy_header(std::string_view& bytes) {
  const std::size_t length_at = npy_magic.size() + 2;
  if (!is_npy(bytes) || bytes.size() < length_at + 4) return std::nullopt;
  const char version = bytes[npy_magic.size()];
  if (version < 1 || version > 3) return std::nullopt;
  const std::size_t start = length_at + (version == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t at = start; at-- > length_at;)
    length = length << 8 | static_cast<unsigned char>(bytes[at]);
  if (length > bytes.size() - start) return std::nullopt;
  const std::string_view padded = bytes.substr(start, length);
  bytes.remove_prefix(start + length);
  return padded.substr(0, padded.find_last_not_of(" \n") + 1);
}

std::optional<std::vector<std::size_t>> npy_shape_in(std::string_view tuple) {
  if (!tuple.starts_with('(') || !tuple.ends_with(')')) return std::nullopt;
  constexpr std::string_view gaps = "(), L";  // Python 2 put an L after its long integers.
  std::vector<std::size_t> shape;
  for (std::size_t at = 0; (at = tuple.find_first_not_of(gaps, at)) != std::string_view::npos;) {
    const std::size_t end = tuple.find_first_of(gaps, at);
    const auto side = number_from<std::size_t>(tuple.substr(at, end - at));
    if (!side) return std::nullopt;
    shape.push_back(*side);
    at = end;
  }
  return shape;
}

}  // namespace

long double npy_array::operator[](std::size_t stored) const {
  switch (type) {
    case element_type::mask: return data[stored] != 0 ? 1 : 0;
    case element_type::i8: return npy_entry<std::int8_t>(*this, stored);
    case element_type::u8: return npy_entry<std::uint8_t>(*this, stored);
    case element_type::i16: return npy_entry<std::int16_t>(*this, stored);
    case element_type::u16: return npy_entry<std::uint16_t>(*this, stored);
    case element_type::i32: return npy_entry<std::int32_t>(*this, stored);
    case element_type::u32: return npy_entry<std::uint32_t>(*this, stored);
    case element_type::i64: return npy_entry<std::int64_t>(*this, stored);
    case element_type::u64: return npy_entry<std::uint64_t>(*this, stored);
    case element_type::f32: return npy_entry<float>(*this, stored);
    default: return npy_entry<double>(*this, stored);
  }
}

bool is_npy(std::string_view bytes) { return bytes.starts_with(npy_magic); }

npy_array parse_npy(std::string_view bytes, std::string_view name) {
  const std::string_view header = take_npy_header(bytes).value_or("");
  const std::string_view type = dictionary_entry(header, "descr").value_or("");
  const std::string_view order = dictionary_entry(header, "fortran_order").value_or("");
  const std::string_view sides = dictionary_entry(header, "shape").value_or("");
  const auto shape = npy_shape_in(sides);
  if (type.empty() || (order != "True" && order != "False") || !shape) {
    throw file_error(name, 0, "the .npy header is damaged, or of a version after 3");
  }
  const auto* known = std::ranges::find(npy_type_names, type.substr(1));
  if (known == npy_type_names.end() || type.find_first_of("<>|=") != 0) {
    throw file_error(name, 0,
                     concat("the array's type is ", shown_cell(type),
                            "; save it as bool, an integer type, float32 or float64"));
  }
  npy_array array{.type = static_cast<element_type>(known - npy_type_names.begin()),
                  .shape = *shape,
                  .fortran_order = order == "True",
                  .is_swapped = type.find_first_of("<>") == 0 && type[0] != own_byte_order,
                  .data = bytes};
  auto claimed = static_cast<double>(npy_entry_bytes(array.type));  // It may pass 64 bits.
  for (const std::size_t side : array.shape) claimed *= static_cast<double>(side);
  if (claimed != static_cast<double>(bytes.size())) {
    throw file_error(
        name, 0,
        concat("the header's shape ", sides.substr(0, 80), " takes ", claimed, " bytes, but ",
               bytes.size(), " follow it; the file is cut short, or holds several arrays"));
  }
  return array;
}

std::string npy_header(element_type type, std::span<const std::size_t> shape, bool fortran_order) {
  std::string sides;
  for (const std::size_t side : shape) sides += concat(sides.empty() ? "" : ", ", side);
  std::string header = concat("{'descr': '", npy_entry_bytes(type) == 1 ? '|' : own_byte_order,
                              npy_type_names.at(static_cast<std::size_t>(type)),
                              "', 'fortran_order': ", fortran_order ? "True" : "False",
                              ", 'shape': (", sides, shape.size() == 1 ? ",), }" : "), }");
  constexpr std::size_t alignment = 64, preamble = npy_magic.size() + 4;
  header.append(alignment - 1 - (preamble + header.size()) % alignment, ' ').push_back('\n');
  return concat(npy_magic, '\1', '\0', static_cast<char>(header.size() % 256),
                static_cast<char>(header.size() / 256), header);
}

npy_matrix::npy_matrix(std::string_view bytes, std::string_view name)
    : array_(parse_npy(bytes, name)) {
  const std::vector<std::size_t>& shape = array_.shape;
  if (shape.size() > 2) {
    throw file_error(name, 0, concat("the array has ", shape.size(), " dimensions, not 1 or 2"));
  }
  if (array_.data.empty()) return;  // Its other side could be of any size.
  rows_ = shape.empty() ? 1 : shape[0];
  columns_ = shape.size() < 2 ? 1 : shape[1];
}

}  // namespace viennacl::ext::io
