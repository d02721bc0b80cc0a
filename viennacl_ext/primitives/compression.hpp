#pragma once

#include <optional>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/primitives/list_storage.hpp"

namespace viennacl::ext::primitives {

/// One run of compress(): the positions go to a temporary list, and the values are then taken.
class compression {
 public:
  compression(const list_storage& target, const bridge::domain& where);

  /// Where the kernel must store the values, unless they can be read from `in_memory`.
  bridge::array* place_for_values(const bridge::array* in_memory);
  list_storage& positions() { return positions_; }
  list_storage finish();

 private:
  bridge::domain where_;
  list_storage kept_;
  bridge::temporary scratch_;
  list_storage positions_;
  std::optional<bridge::temporary> values_;
  bridge::array source_;
};

}  // namespace viennacl::ext::primitives
