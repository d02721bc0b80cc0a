#pragma once

#include <string>
#include <vector>

namespace viennacl::ext::runtime {

/// Why a device may be missing from devices(): a paragraph for each driver that is installed but
/// not registered, registered but broken, or without a device. Lines that start with four spaces
/// are the shell commands that mend it. This loads every driver that it finds into the process.
std::vector<std::string> driver_advice();

}  // namespace viennacl::ext::runtime
