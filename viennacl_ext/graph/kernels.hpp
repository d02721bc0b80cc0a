#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>

#include "viennacl_ext/bridge/transfer.hpp"
#include "viennacl_ext/graph/adjacency.hpp"
#include "viennacl_ext/primitives/fixed_kernel.hpp"

/// Launching the kernels of kernels/graph/.
namespace viennacl::ext::graphs {

using codegen::element_type;

/// The flags by which kernels/graph/weights.cl tells the types apart.
std::size_t kind_of(element_type weight);

class graph_launcher {
 public:
  /// How many weights the spanning forest looks at to choose its thresholds.
  static constexpr std::size_t samples = 256;

  explicit graph_launcher(bridge::context_pointer context);

  const primitives::launcher& launcher() const { return launch_; }
  /// How many chunks a mask over so many entries has.
  std::size_t chunks(std::size_t entries) const { return codegen::divide_up(entries, chunk()); }
  /// How many groups for_each() launches.
  std::size_t groups_for(std::size_t items) const;
  /// With the shared files, and up to two constants of its own.
  primitives::fixed_kernel kernel(std::string_view name, primitives::constant first = {},
                                  primitives::constant second = {}) const;

  /// Numbers are passed as uint, and arrays as their buffers.
  template <class... Arguments>
  void launch(const primitives::fixed_kernel& which, std::size_t groups,
              const Arguments&... arguments) const {
    launch_(which, groups, passed(arguments)...);
  }
  /// Launches a kernel whose first parameter is the number of its items, unless that is 0.
  template <class... Arguments>
  void for_each(std::string_view name, std::size_t items, const Arguments&... arguments) const {
    if (items > 0) launch(kernel(name), groups_for(items), items, arguments...);
  }

  bridge::temporary borrow(std::size_t size, element_type type = element_type::u32) const;
  bridge::temporary borrow_zeros(std::size_t size, element_type type = element_type::u32) const;
  bridge::array allocate(std::size_t size, element_type type = element_type::i32) const;
  void scan_in_place(const bridge::array& counts, bool inclusive) const;

 private:
  std::size_t chunk() const { return launch_.on_cpu_form() ? 32 : 8; }

  static auto passed(std::integral auto number) {
    return primitives::by_value{static_cast<cl_uint>(number)};
  }
  static cl_mem passed(cl_mem buffer) { return buffer; }
  static cl_mem passed(const bridge::array& whole) { return whole.view.buffer; }
  static const codegen::array_view& passed(const codegen::array_view& view) { return view; }

  bridge::context_pointer context_;
  primitives::launcher launch_;
};

}  // namespace viennacl::ext::graphs
