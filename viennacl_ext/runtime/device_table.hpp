#pragma once

#include <string>

#include "viennacl_ext/runtime/device.hpp"

namespace viennacl::ext::runtime {

/// A heading and a line for each of devices(), with a star before `marked`, which may be null,
/// and then the reason for each that cannot be used. Empty if there is no device.
std::string device_table(const device* marked);

}  // namespace viennacl::ext::runtime
