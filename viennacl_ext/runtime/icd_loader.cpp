#include "viennacl_ext/runtime/icd_loader.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "viennacl_ext/runtime/device.hpp"
#include "viennacl_ext/runtime/environment.hpp"

namespace viennacl::ext::runtime {
namespace {

namespace fs = std::filesystem;

/// Nothing is trimmed, because the loader trims nothing.
registration read_registration(const fs::path& file) {
  std::ifstream text(file);
  std::string library;
  std::getline(text, library);
  return {file, library};
}

}  // namespace

fs::path default_icd_folder() {
  const std::string moved = environment_variable("OPENCL_VENDOR_PATH");
  return moved.empty() ? "/etc/OpenCL/vendors" : moved;
}

std::vector<registration> registrations_in(const fs::path& folder) {
  std::vector<registration> found;
  std::error_code unreadable;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, unreadable)) {
    if (file.path().extension() == ".icd") found.push_back(read_registration(file));
  }
  std::ranges::sort(found, {}, &registration::file);
  return found;
}

registration sole_registration(const std::string& vendors) {
  if (!vendors.ends_with(".icd")) return {{}, vendors};
  const fs::path usual = default_icd_folder() / vendors;
  std::error_code ignored;
  const bool is_usual = vendors.find('/') == std::string::npos && fs::exists(usual, ignored);
  return read_registration(is_usual ? usual : fs::path(vendors));
}

std::vector<std::string> libraries_in_environment() {
  std::istringstream list(environment_variable("OCL_ICD_FILENAMES"));
  std::vector<std::string> libraries;
  for (std::string library; std::getline(list, library, ':');) {
    if (!library.empty()) libraries.push_back(library);
  }
  return libraries;
}

driver_library::driver_library(const std::string& name) {
  if (name.empty()) {  // To dlopen, that is the program itself.
    failure_ = "the file is missing, empty or unreadable";
    return;
  }
  handle_ = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (!handle_) {
    failure_ = dlerror();
    return;
  }
  // The cl_khr_icd extension requires these two functions of every driver.
  const auto find_function =
      reinterpret_cast<void* (*)(const char*)>(dlsym(handle_, "clGetExtensionFunctionAddress"));
  if (find_function) list_platforms_ = find_function("clIcdGetPlatformIDsKHR");
  if (!list_platforms_) failure_ = "it is not an OpenCL driver";
}

bool driver_library::supplies_a_device() const {
  const auto list = reinterpret_cast<decltype(&clGetPlatformIDs)>(list_platforms_);
  cl_uint count = 0;
  if (!list || list(0, nullptr, &count) != CL_SUCCESS || count == 0) return false;
  std::vector<cl_platform_id> platforms(count);
  if (list(count, platforms.data(), nullptr) != CL_SUCCESS) return false;
  return std::ranges::any_of(devices(), [&platforms](const device& listed) {
    const cl_device_info key = CL_DEVICE_PLATFORM;
    return std::ranges::count(platforms, query<cl_platform_id>(clGetDeviceInfo, listed.id, key));
  });
}

}  // namespace viennacl::ext::runtime
