#include "viennacl_ext/expr/random_arguments.hpp"

#include <cmath>

#include "viennacl_ext/runtime/error.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::expr {
namespace {

using runtime::concat;

constexpr std::uint64_t counter_limit = std::uint64_t{1} << 32;

std::uint32_t low(std::uint64_t value) { return static_cast<std::uint32_t>(value); }

}  // namespace

void require_probability(std::string_view operation, double keep) {
  if (keep >= 0 && keep <= 1) return;
  throw argument_error(
      concat(operation, ": the probability of keeping an entry must be in [0, 1], not ", keep));
}

codegen::random_argument bits_argument(random_stream stream, const random_key& key) {
  if (key.draw >= random_key::draws_per_seed) {
    throw argument_error(concat("random key: draw must be below 2^27, not ", key.draw));
  }
  if (key.example >= counter_limit) {
    throw argument_error(concat("random key: example must be below 2^32, not ", key.example));
  }
  // Bernoulli masks use every counter, so the other streams change Philox's key instead.
  const std::uint64_t seed = key.seed ^ static_cast<std::uint32_t>(stream) * 0xD1B54A32D192ED03;
  return {{low(seed), low(seed >> 32)}, low(key.example), low(32 * key.draw)};
}

codegen::random_argument bernoulli_argument(double keep, const random_key& key) {
  require_probability("bernoulli", keep);
  codegen::random_argument argument = bits_argument(random_stream::bernoulli, key);
  const auto threshold = static_cast<std::uint64_t>(std::llround(std::ldexp(keep, 32)));
  argument.threshold = low(threshold);
  argument.keep_all = threshold == counter_limit ? ~0U : 0U;
  return argument;
}

void require_countable(const codegen::shape& shape, codegen::element_type type,
                       std::uint32_t first_example) {
  if (shape[codegen::batch] > counter_limit - first_example) {
    throw argument_error(concat("per_example: examples must be numbered below 2^32, but there are ",
                                shape[codegen::batch], " from ", first_example));
  }
  const bool is_matrix = shape.has(codegen::column);
  const std::uint64_t longest_line = counter_limit * (codegen::block_bits / bits_of(type));
  if ((is_matrix && shape[codegen::row] > counter_limit) ||
      shape[is_matrix ? codegen::column : codegen::row] > longest_line) {
    throw shape_error(concat("random values: ", describe(shape), " exceeds 2^32 rows or ",
                             longest_line, " columns"));
  }
}

}  // namespace viennacl::ext::expr
