#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "viennacl_ext/bridge/statement.hpp"
#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/graph/adjacency.hpp"

namespace viennacl::ext::graphs {

/// An expression whose type only the user's file knows.
class erased_operand {
 public:
  virtual ~erased_operand() = default;

  virtual codegen::element_type type() const = 0;
  virtual const bridge::domain& domain() const = 0;
  virtual void add_to(bridge::statement& work, bridge::array& target) const = 0;
  /// Row by row. long double holds every type exactly.
  virtual std::vector<long double> on_host() const = 0;
};

using shared_operand = std::shared_ptr<const erased_operand>;

/// A graph with, optionally, other weights and a filter.
struct selection {
  codegen::element_type weight_type() const {
    return weights ? weights->type() : graph.weight.view.type;
  }

  adjacency graph;
  shared_operand weights = nullptr, filter = nullptr;
};

/// Throws unless `values` has one for each entry of the graph, in the graph's context.
void require_per_entry(std::string_view operation, const adjacency& graph,
                       const bridge::domain& values);

/// A selection's entries, for as long as this lives. One kernel computes the filter and the
/// weights.
class selected_entries {
 public:
  enum class weights { needed, ignored };

  selected_entries(const selection& chosen, weights use);
  const entry_arrays& get() const { return entries_; }

 private:
  std::optional<bridge::temporary> weights_, kept_;
  entry_arrays entries_;
};

}  // namespace viennacl::ext::graphs
