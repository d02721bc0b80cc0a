#pragma once

#include <initializer_list>

#include "viennacl_ext/host/values.hpp"

namespace viennacl::ext::host {

/// There is an index of the result's shape for each dimension of `source`; a negative one keeps
/// the fallback.
template <class T, class Position>
values<T> gathered(const values<T>& source, values<T> fallback, const codegen::shape& shape,
                   std::initializer_list<values<Position>> indices) {
  values<T> result = stretched(std::move(fallback), shape);
  const auto columns = static_cast<Index>(source.shape[codegen::column]);
  for (Index at = 0; at < result.entries.size(); ++at) {
    Index offset = 0;
    bool missing = false;
    bool uncertain = false;
    for (const auto& index : indices) {
      offset = offset * columns + index.entries[at];
      missing |= index.entries[at] < 0;
      uncertain |= index.slack_at(at) > 0;
    }
    if (!missing) {
      result.entries[at] = source.entries[offset];
      result.set_slack(at, source.slack_at(offset));
    }
    if (uncertain) result.set_slack(at, unbounded);
  }
  return result;
}

}  // namespace viennacl::ext::host
