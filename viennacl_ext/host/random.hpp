#pragma once

#include <cstdint>

#include "viennacl_ext/codegen/operands.hpp"

/// The random values of docs/random.md, written in the order of host values.
namespace viennacl::ext::host {

void generate(const codegen::random_argument& key, const codegen::shape& shape, bool* entries);
void generate(const codegen::random_argument& key, const codegen::shape& shape,
              std::uint32_t* entries);
void generate(const codegen::random_argument& key, const codegen::shape& shape,
              std::uint64_t* entries);
/// Normal numbers.
void generate(const codegen::random_argument& key, const codegen::shape& shape, float* entries);
void generate(const codegen::random_argument& key, const codegen::shape& shape, double* entries);

}  // namespace viennacl::ext::host
