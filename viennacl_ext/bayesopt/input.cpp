#include "viennacl_ext/bayesopt/input.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "viennacl_ext/codegen/view_geometry.hpp"

namespace viennacl::ext::bayesopt {

bool input::is_stored_clear_of(std::span<const codegen::array_view> written) const {
  claim.require_current();
  return stored && std::ranges::none_of(written, [this](const codegen::array_view& target) {
           return target.buffer != nullptr && overlap(stored->view, target, 1);
         });
}

input host_input(std::string_view what, table values, codegen::element_type type) {
  require_finite(what, values, type);
  const codegen::shape shape = codegen::shape::matrix(values.rows, values.columns);
  const auto held = std::make_shared<const table>(std::move(values));
  return {{shape},
          std::nullopt,
          [held](bridge::array& target) { upload_rounded(target, held->entries); },
          [held] { return *held; }};
}

void upload_rounded(bridge::array& target, std::span<const double> values) {
  const bridge::host_layout layout{target.view.shape[codegen::column]};
  if (target.view.type == codegen::element_type::f64) {
    return bridge::upload(target, values.data(), layout);
  }
  const std::vector<float> rounded(values.begin(), values.end());
  bridge::upload(target, rounded.data(), layout);
}

table downloaded(const bridge::array& source) {
  table values(source.view.shape[codegen::row], source.view.shape[codegen::column]);
  if (source.view.type == codegen::element_type::f64) {
    bridge::download(source, values.entries.data(), {values.columns});
    return values;
  }
  std::vector<float> rounded(values.entries.size());
  bridge::download(source, rounded.data(), {values.columns});
  std::ranges::copy(rounded, values.entries.begin());
  return values;
}

resident::resident(const input& source, codegen::element_type type, bridge::context_pointer context,
                   std::span<const codegen::array_view> written) {
  if (source.domain.shape.empty()) return;
  if (source.is_stored_clear_of(written)) {
    view_ = source.stored->view;
    return;
  }
  bridge::array& copy =
      copy_.emplace(type, bridge::domain{source.domain.shape, context}, true).get();
  source.assign_to(copy);
  view_ = copy.view;
}

}  // namespace viennacl::ext::bayesopt
