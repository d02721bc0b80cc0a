#pragma once

#include <cstddef>
#include <functional>

namespace viennacl::ext::io {

/// The cores that this process may run on.
std::size_t usable_cores();

/// Calls `work` with each number below `count`, on all cores. If calls throw, the lowest number's
/// exception comes out, as it would from a plain loop.
void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// How many cores are worth using for `size` items, if each should get at least `least`.
std::size_t parts_for(std::size_t size, std::size_t least);

/// Calls `work(begin, end)` in parallel for ranges that together cover `size` cheap items.
void for_ranges_in_parallel(std::size_t size,
                            const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace viennacl::ext::io
