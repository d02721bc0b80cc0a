#pragma once

#include <array>
#include <optional>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/runtime/ledger.hpp"

/// Work on whole vectors that takes kernels of its own. Each target has no gaps.
namespace viennacl::ext::primitives {

/// Computes a routine's vector into a temporary, once however often the statement uses it.
void bind_computed(codegen::operand_list& operands, const codegen::argument& identity,
                   std::string_view name, codegen::element_type type, const bridge::domain& where,
                   const bridge::assignable& value);
/// Whether a routine can write straight into `target`, which is allocated if it was unshaped.
bool can_take_directly(bridge::array& target, codegen::element_type type,
                       const bridge::domain& where);

/// An expression, with its array if it is one.
struct routine_input {
  const bridge::assignable& value;
  bridge::domain domain;
  const bridge::array* in_memory = nullptr;
};

/// An input in memory, without gaps, as `type`, and clear of `target`.
class laid_out_input {
 public:
  laid_out_input(const routine_input& input, codegen::element_type type,
                 const bridge::array& target);
  const codegen::array_view& view() const { return view_; }

 private:
  std::optional<bridge::temporary> copy_;
  codegen::array_view view_;
};

/// Both have one type, and `terms` may be `sums` itself.
void scan(runtime::queue& queue, const codegen::array_view& terms, bool inclusive,
          const codegen::array_view& sums);
void scan(const routine_input& terms, bool inclusive, bridge::array& sums);
/// `order` holds u32.
void sort_order(const routine_input& keys, codegen::element_type key_type, bridge::array& order);

struct sparse_rows {
  /// Throws if the matrix has been refilled or migrated since.
  void require_current() const {
    for (const runtime::claim& each : claims) each.require_current();
  }

  codegen::shape shape;
  bridge::array starts, columns, weights;
  std::array<runtime::claim, 2> claims{runtime::claim(starts.view.buffer),
                                       runtime::claim(columns.view.buffer)};
};

void multiply(const sparse_rows& matrix, const routine_input& vector, bool is_mask,
              bridge::array& product);

}  // namespace viennacl::ext::primitives
