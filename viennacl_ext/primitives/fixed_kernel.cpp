#include "viennacl_ext/primitives/fixed_kernel.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <set>
#include <tuple>
#include <vector>

#include "viennacl_ext/codegen/opencl_text.hpp"
#include "viennacl_ext/runtime/per_thread.hpp"
#include "viennacl_ext/runtime/text.hpp"
#include "viennacl_ext/runtime/work_group_limit.hpp"

namespace viennacl::ext::primitives {

using codegen::embedded_kernel;
using codegen::fill_in;
using runtime::concat;

namespace {

std::string source_of(const fixed_kernel& which, std::size_t group_size) {
  std::string constants =
      concat("#define GROUP_SIZE ", group_size, "u\n#define MODE ", which.mode, "\n");
  for (const auto [name, value] : which.constants) {
    if (!name.empty()) constants += concat("#define ", name, " ", value, "u\n");
  }
  const auto file = [&](std::string_view name) {
    return fill_in(concat("\n", embedded_kernel(concat(name, ".cl"))),
                   {{"constants", constants},
                    {"fields", ""},
                    {"N", ""},
                    {"S", codegen::type_name(which.scanned)},
                    {"A", codegen::storage_name(which.a)},
                    {"B", codegen::storage_name(which.b)}});
  };
  std::string source = file("skeletons/common") + file("primitives/group_scan");
  if (which.definitions) source += which.definitions(which.a, group_size);
  for (const std::string_view name : which.includes) {
    if (!name.empty()) source += file(name);
  }
  return source + file(which.name);
}

/// Fixed kernels are few, so they stay until the program ends.
runtime::kernel& kept(std::shared_ptr<runtime::kernel> built) {
  static constinit std::mutex mutex;
  static auto& all = *new std::set<std::shared_ptr<runtime::kernel>>;
  const std::scoped_lock lock(mutex);
  return **all.insert(std::move(built)).first;
}

}  // namespace

std::size_t group_size_for(const device& target) {
  if (target.kind == device_kind::cpu) return 1;
  // A kernel may count on 80 bytes of local memory for each work-item.
  return std::bit_floor(
      std::min({std::size_t{256}, runtime::largest_group(target), target.local_memory_bytes / 80}));
}

runtime::kernel& launcher::built(const fixed_kernel& which) const {
  using variant = std::pair<fixed_kernel, runtime::kernel*>;
  using key = std::tuple<const runtime::queue*, std::size_t, std::string_view>;
  auto& known = runtime::per_thread<std::map<key, std::vector<variant>>>();
  std::vector<variant>& variants = known[{&queue_, group_size_, which.name}];
  const auto found = std::ranges::find(variants, which, &variant::first);
  if (found != variants.end()) return *found->second;

  for (const codegen::element_type type : {which.a, which.b}) {
    if (type == codegen::element_type::f64 && !queue_.device().has_fp64) {
      runtime::throw_missing_fp64(which.name.substr(which.name.find('/') + 1), queue_.device());
    }
  }
  return *variants.emplace_back(which, &kept(queue_.kernel_for(source_of(which, group_size_))))
              .second;
}

}  // namespace viennacl::ext::primitives
