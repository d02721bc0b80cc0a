#include "viennacl_ext/primitives/fixed_kernel.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/text.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

namespace viennacl::ext::primitives {

using codegen::embedded_kernel;
using codegen::fill_in;
using runtime::concat;

std::size_t group_size_for(const device& target) {
  if (target.kind == device_kind::cpu) return 1;
  // The sort takes most local memory: 17 words for each work-item.
  return std::bit_floor(
      std::min({std::size_t{256}, runtime::largest_group(target), target.local_memory_bytes / 80}));
}

runtime::kernel& launcher::built(const fixed_kernel& which) const {
  using codegen::element_type;
  using key = std::tuple<const runtime::queue*, std::string_view, int, element_type, element_type,
                         std::size_t>;
  thread_local std::map<key, runtime::kernel*> known;
  runtime::kernel*& kernel =
      known[{&queue_, which.name, which.mode, which.a, which.b, group_size_}];
  if (kernel) return *kernel;

  for (const element_type type : {which.a, which.b}) {
    if (type == element_type::f64 && !queue_.device().has_fp64) {
      runtime::throw_missing_fp64(which.name, queue_.device());
    }
  }
  const std::string constants =
      concat("#define GROUP_SIZE ", group_size_, "u\n#define MODE ", which.mode, "\n");
  kernel = &queue_.kernel_for(concat(
      fill_in(embedded_kernel("skeletons/common.cl"), {{"constants", constants}, {"fields", ""}}),
      "\n",
      fill_in(embedded_kernel("primitives/group_scan.cl"),
              {{"S", codegen::type_name(which.scanned)}}),
      "\n", which.definitions ? which.definitions(which.a, group_size_) : "",
      fill_in(embedded_kernel(concat("primitives/", which.name, ".cl")),
              {{"A", codegen::storage_name(which.a)}, {"B", codegen::storage_name(which.b)}})));
  return *kernel;
}

}  // namespace viennacl::ext::primitives
