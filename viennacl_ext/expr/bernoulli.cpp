#include "viennacl_ext/expr/bernoulli.hpp"

#include <array>
#include <cmath>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::expr {

using runtime::concat;

void require_probability(std::string_view operation, double keep) {
  if (keep >= 0 && keep <= 1) return;
  throw argument_error(
      concat(operation, ": the probability of keeping an entry must be in [0, 1], not ", keep));
}

codegen::argument bernoulli_parameters(const codegen::shape& shape, double keep,
                                       const random_key& key) {
  constexpr std::uint64_t counter_limit = std::uint64_t{1} << 32;
  require_probability("bernoulli", keep);
  if (key.draw >= random_key::draws_per_seed) {
    throw argument_error(concat("bernoulli: draw must be below 2^27, not ", key.draw));
  }
  if (key.example >= counter_limit || shape[codegen::batch] > counter_limit - key.example) {
    throw argument_error(concat("bernoulli: examples must be numbered below 2^32, but there are ",
                                shape[codegen::batch], " from ", key.example));
  }
  const bool is_matrix = shape.has(codegen::column);
  if ((is_matrix && shape[codegen::row] > counter_limit) ||
      shape[is_matrix ? codegen::column : codegen::row] > counter_limit * codegen::block_bits) {
    throw shape_error(concat("bernoulli: ", describe(shape), " exceeds 2^32 rows or 2^39 columns"));
  }

  const auto threshold = static_cast<std::uint64_t>(std::llround(std::ldexp(keep, 32)));
  const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
  return codegen::argument(std::array<std::uint32_t, 8>{
      low(key.seed), low(key.seed >> 32), low(key.example), low(32 * key.draw), low(threshold),
      threshold == counter_limit ? ~0U : 0U});
}

}  // namespace viennacl::ext::expr
