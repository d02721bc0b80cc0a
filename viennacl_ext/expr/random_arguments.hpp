#pragma once

#include <cstdint>
#include <string_view>

#include "viennacl_ext/codegen/operands.hpp"
#include "viennacl_ext/expr/random_key.hpp"

/// From a key to what the generators are passed.
namespace viennacl::ext::expr {

/// Throws an argument_error unless `keep` is in [0, 1].
void require_probability(std::string_view operation, double keep);

/// Different streams of one key are independent.
enum class random_stream : std::uint32_t { bernoulli, uniform, normal };

codegen::random_argument bernoulli_argument(double keep, const random_key& key);
codegen::random_argument bits_argument(random_stream stream, const random_key& key);
/// Throws if a position does not fit Philox's counter.
void require_countable(const codegen::shape& shape, codegen::element_type type,
                       std::uint32_t first_example);

}  // namespace viennacl::ext::expr
