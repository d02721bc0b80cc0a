#pragma once

#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "viennacl_ext/bridge/migration.hpp"
#include "viennacl_ext/graph/labelling.hpp"
#include "viennacl_ext/graph/operands.hpp"
#include "viennacl_ext/primitives/routines.hpp"

namespace viennacl::ext::graphs {

/// A label for each vertex, counting the clusters from 0 in the order of their smallest vertices.
/// Its routine runs each time that it is assigned.
class cluster_labels final
    : public expr::node<cluster_labels, codegen::element_type::i32, codegen::vector_dimensions> {
 public:
  struct routine {
    std::string_view name;
    std::function<void(const label_arrays&)> on_device;
    std::function<std::vector<std::int32_t>()> on_host;
  };

  cluster_labels(std::size_t vertices, bridge::context_pointer context, routine labelling)
      : node({codegen::shape::vector(vertices), context}), routine_(std::move(labelling)) {}

  void bind(codegen::operand_list& operands) const {
    primitives::bind_computed(operands, identity_, routine_.name, type, domain(), *this);
  }
  static codegen::value_id lower(codegen::graph& values, codegen::axis_map along) {
    return values.next_array(along);
  }
  template <class T = std::int32_t>
  auto on_host() const {
    host::values<T> labels(shape());
    std::ranges::copy(routine_.on_host(), labels.entries.data());
    return labels;
  }

  void assign_to(bridge::array& target) const override {
    if (primitives::can_take_directly(target, type, domain())) return run({target.view});
    node::assign_to(target);
  }
  void run(const label_arrays& target) const { routine_.on_device(target); }

 private:
  routine routine_;
  codegen::argument identity_{0};
};

/// Labels together with the number of clusters. Both stay on the device.
class clustering {
 public:
  clustering(const cluster_labels& value)
      : labels_(zeros(value.domain())), count_(zeros({{}, value.domain().context})) {
    value.run({labels_.view, count_.view.buffer});
  }

  auto labels() const { return vector_leaf<int>(labels_); }
  /// The number of clusters, as a scalar expression.
  auto count() const {
    return expr::array_leaf<codegen::element_type::i32, codegen::scalar_dimensions>(count_);
  }
  /// The same, as a number. Waits for the device.
  std::size_t size() const {
    std::int32_t clusters = 0;
    bridge::download(count_, &clusters, {});
    return static_cast<std::size_t>(clusters);
  }

  void migrate_with(migration& move) { move.add(labels_, count_); }

 private:
  static bridge::array zeros(const bridge::domain& where) {
    return bridge::allocate(codegen::element_type::i32, where, true, bridge::contents::zero);
  }

  bridge::array labels_, count_;
};

}  // namespace viennacl::ext::graphs
