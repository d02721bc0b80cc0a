#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "viennacl_ext/bayesopt/table.hpp"
#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/runtime/ledger.hpp"

namespace viennacl::ext::bayesopt {

/// A matrix operand of any kind: a container, a view, an expression or host data.
struct input {
  std::size_t rows() const { return domain.shape[codegen::row]; }
  std::size_t columns() const { return domain.shape[codegen::column]; }
  bool is_stored_clear_of(std::span<const codegen::array_view> written) const;

  bridge::domain domain{codegen::shape::matrix(0, 0)};
  std::optional<bridge::array> stored;  ///< if it is on the device already, in the right type
  std::function<void(bridge::array&)> assign_to;
  std::function<table()> on_host = [] { return table(); };
  runtime::claim claim{};  ///< on what is `stored` in a container of the user's
};

/// Throws an argument_error that starts with `what` unless all the values are finite.
input host_input(std::string_view what, table values, codegen::element_type type);

/// Uploads to a row-major array of either floating type.
void upload_rounded(bridge::array& target, std::span<const double> values);

/// A vector comes as a column.
table downloaded(const bridge::array& source);

/// An input in device memory, clear of the arrays that are about to be written.
class resident {
 public:
  resident(const input& source, codegen::element_type type, bridge::context_pointer context,
           std::span<const codegen::array_view> written);
  const codegen::array_view& view() const { return view_; }

 private:
  std::optional<bridge::temporary> copy_;
  codegen::array_view view_;
};

}  // namespace viennacl::ext::bayesopt
