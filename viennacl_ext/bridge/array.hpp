#pragma once

#include "viennacl_ext/bridge/context.hpp"
#include "viennacl_ext/codegen/operands.hpp"

namespace viennacl::ext::bridge {

/// The shape of an array or an expression, and where its data lives.
struct domain {
  codegen::shape shape;
  context_pointer context = nullptr;
};

/// A container or view of any type, which keeps its buffer alive.
struct array {
  codegen::array_view view;
  runtime::buffer memory;
  context_pointer context = nullptr;
  bool row_major = true;
  /// A container with all sizes 0, or a scalar without memory: it takes what is assigned to it.
  bool unshaped = false;

  bridge::domain domain() const { return {view.shape, context}; }
};

/// Something that can be assigned to a container.
class assignable {
 public:
  /// Replaces an unshaped `target` with a new array; otherwise writes to its buffer.
  virtual void assign_to(array& target) const = 0;

 protected:
  ~assignable() = default;
};

/// The dimensions along and across the lines in which an array is stored. A vector is one line.
struct line_order {
  line_order(const codegen::shape& shape, bool row_major)
      : along(shape.has(codegen::column) && row_major ? codegen::column : codegen::row),
        across(along == codegen::row ? codegen::column : codegen::row) {}

  codegen::dimension along, across;
};

array unshaped_array(codegen::element_type type, codegen::dimension_set dimensions,
                     bool row_major = true);

/// The layout of a new container, without a buffer. Numbers are padded as ViennaCL pads them; a
/// mask's lines are padded to whole blocks.
array lay_out(codegen::element_type type, const codegen::shape& shape, bool row_major);

/// Gives a container of ours another array, or none. Expressions of the former one become stale.
void replace(array& owned, array successor);
/// What a container is left with when it has been moved from. Expressions go with the memory, but
/// would become stale if the container took other memory, as it does in std::swap.
array left_behind(const array& moved);

/// The first entries of a vector.
array leading(const array& vector, std::size_t size);

enum class contents { unset, zero };

/// A new container. Its padding is zero in either case.
array allocate(codegen::element_type type, const domain& where, bool row_major, contents initial);

}  // namespace viennacl::ext::bridge
