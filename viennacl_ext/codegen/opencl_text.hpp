#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "viennacl_ext/codegen/element_function.hpp"
#include "viennacl_ext/codegen/plan.hpp"

/// Small pieces of OpenCL C. A packet of width 1 is a scalar. A mask is an int: 0 or 1 as a
/// scalar, 0 or -1 in each lane of a packet, as OpenCL's comparisons give them.
namespace viennacl::ext::codegen {

/// A file under kernels/, such as "skeletons/map.cl".
std::string_view embedded_kernel(std::string_view path);

/// Replaces each `$name`. A name is one capital or digit, or a run of lower-case letters and
/// underscores. `$name;` alone on a line takes any number of lines, and indents them.
std::string fill_in(std::string_view text,
                    const std::vector<std::pair<std::string_view, std::string>>& slots);

std::string width_suffix(std::size_t width);
std::string type_name(element_type type, std::size_t width = 1);
/// The type of an array's entries in memory.
std::string storage_name(element_type type);
std::string lowest_value(element_type type);
std::string highest_value(element_type type);
std::string axis_name(tile_axis axis);

/// One lane of a packet.
std::string lane_of(const std::string& packet, std::size_t width, std::size_t lane);
/// `count` adjacent lanes of a packet.
std::string lanes_of(const std::string& packet, std::size_t width, std::size_t first,
                     std::size_t count);
/// A packet with these lanes.
std::string packet_of(element_type type, std::span<const std::string> lanes);
/// A packet that takes its lanes from each of `parts` in turn, by one permutation. Oclgrind 21.10
/// crashes on it under --uninitialized.
std::string interleaved(element_type type, std::size_t width, std::span<const std::string> parts);

/// (0, 1, 2, ...) and (1, 2, 4, ...) as packets of uint.
std::string lane_indices(std::size_t width);
std::string lane_bits(std::size_t width);

/// Access to a packet at any address.
std::string load_packet(std::size_t width, std::string_view array, std::string_view index);
std::string store_packet(std::size_t width, std::string_view packet, std::string_view array,
                         std::string_view index);

/// A call that gives a packet of type `result`. Its last operand has type `operand`.
std::string call_text(const element_function& function, element_type result, element_type operand,
                      std::size_t width, std::span<const std::string> inputs);

/// A mask packet with lanes as wide as those of `type`, as a vector condition needs.
std::string condition_for(element_type type, std::size_t width, const std::string& mask);

}  // namespace viennacl::ext::codegen
