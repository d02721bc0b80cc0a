#include "viennacl_ext/codegen/parameters.hpp"

#include <cstring>

#include "viennacl_ext/codegen/graph_queries.hpp"

namespace viennacl::ext::codegen {
namespace {

std::size_t words_of(const value& passed) {
  return passed.kind == value_kind::argument ? 1 : sizeof(random_argument) / sizeof(std::uint64_t);
}

}  // namespace

parameter_block::parameter_block(const grid& tiles, const graph& values, const kernel_spec& spec,
                                 const operand_list& operands)
    : used_(sizeof tiles / sizeof(std::uint64_t)) {
  std::memcpy(words_.data(), &tiles, sizeof tiles);
  for (const slot_id slot : spec.arrays) {
    const array_view& view = operands.arrays[slot];
    for (const std::size_t word :
         {view.offset, view.strides[row], view.strides[column], view.capacity}) {
      words_[used_++] = word;
    }
  }
  for (const value_id id : spec.arguments) {
    const argument& passed = operands.arguments[values[id].slot];
    for (std::size_t word = 0; word < words_of(values[id]); ++word) {
      words_[used_++] = passed.words()[word];
    }
  }
}

std::size_t parameter_bytes(const graph& values, std::span<const value_id> roots) {
  std::set<slot_id> arrays;
  std::size_t bytes = 0;
  for (const value_id id : reachable(values, roots, at_reductions::go_on)) {
    const value& used = values[id];
    if (used.reads_array()) arrays.insert(used.slot);
    if (used.takes_argument()) bytes += words_of(used) * sizeof(std::uint64_t);
    if (used.reduction) bytes += (used.reduction->locates ? 2 : 1) * sizeof(cl_ulong);
  }
  return bytes + arrays.size() * array_parameter_bytes;
}

bool fits_one_kernel(const graph& values, std::span<const value_id> roots) {
  constexpr std::size_t fixed_bytes = sizeof(grid) + sizeof(cl_ulong);  // With the fault record.
  return fixed_bytes + parameter_bytes(values, roots) +
             (roots.size() + values.statement().attached) * array_parameter_bytes <=
         guaranteed_parameter_bytes;
}

}  // namespace viennacl::ext::codegen
