#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "viennacl_ext/bridge/array.hpp"

/// The shapes and contexts of nodes, and the checks on them.
namespace viennacl::ext::expr {

using codegen::dimension;
using codegen::dimension_set;

/// The domain that spans all the operands'. Throws if they disagree on an extent or the context.
bridge::domain joint_domain(std::string_view operation,
                            std::initializer_list<const bridge::domain*> operands);

/// `where`, in the context that it shares with `other`.
bridge::domain in_context_of(std::string_view operation, const bridge::domain& other,
                             bridge::domain where);

/// The number of terms behind each result. Throws a shape_error if there are results but no terms.
std::int64_t require_terms(std::string_view operation, const codegen::shape& terms,
                           dimension_set along);

/// Throws a shape_error unless `right` has a row for each column of `left`.
void require_conformable(const codegen::shape& left, const codegen::shape& right);
bridge::domain product_domain(const bridge::domain& left, const bridge::domain& right,
                              bool of_masks);

bool has_fp64(const bridge::domain& where);

[[noreturn]] void throw_unset_scalar();

}  // namespace viennacl::ext::expr
