#include "viennacl_ext/primitives/compression.hpp"

#include <algorithm>
#include <limits>

#include "viennacl_ext/codegen/view_geometry.hpp"
#include "viennacl_ext/primitives/fixed_kernel.hpp"

namespace viennacl::ext::primitives {

using codegen::element_type;

compression::compression(const list_storage& target, const bridge::domain& where)
    : where_(where),
      kept_(target.shaped_for("compress", where)),
      scratch_(where.shape.entries() > std::numeric_limits<cl_uint>::max() ? element_type::u64
                                                                           : element_type::u32,
               {codegen::shape::vector(kept_.capacity() + 1), kept_.buffer().context}, true),
      positions_(scratch_.get()) {
  where_.context = kept_.buffer().context;
}

bridge::array* compression::place_for_values(const bridge::array* in_memory) {
  if (in_memory && in_memory->view.type == kept_.type() && !where_.shape.has(codegen::column) &&
      in_memory->view.contiguous() == codegen::row &&
      !overlap(in_memory->view, kept_.buffer().view, 1)) {
    source_ = *in_memory;
    return nullptr;
  }
  source_ = values_.emplace(kept_.type(), where_, true).get();
  return &source_;
}

list_storage compression::finish() {
  runtime::in_groups_that_fit([&] {
    const launcher launch(bridge::queue_of(*where_.context));
    const std::size_t groups = std::clamp<std::size_t>(kept_.capacity() / 4096, 1,
                                                       16 * launch.queue().device().compute_units);
    launch({"primitives/take", 0, codegen::integer_type(bits_of(kept_.type()) / 8, false),
            positions_.type()},
           groups, source_.view, positions_.buffer().view.buffer, positions_.count().view,
           kept_.buffer().view.buffer, kept_.count().view);
  });
  return kept_;
}

}  // namespace viennacl::ext::primitives
