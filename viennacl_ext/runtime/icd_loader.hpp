#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What OpenCL's ICD loader is told to load, and what comes of loading it.
namespace viennacl::ext::runtime {

/// A request to load a driver.
struct registration {
  std::filesystem::path file;  ///< empty if an environment variable names the library itself
  std::string library;
};

/// Where the loader looks for .icd files unless OCL_ICD_VENDORS says otherwise.
std::filesystem::path default_icd_folder();

/// The .icd files of a folder, in the order of their names.
std::vector<registration> registrations_in(const std::filesystem::path& folder);
/// The one driver that OCL_ICD_VENDORS selects if it is not a folder.
registration sole_registration(const std::string& vendors);
/// The libraries in OCL_ICD_FILENAMES.
std::vector<std::string> libraries_in_environment();

/// A shared library, loaded as the loader would. It stays: drivers are not safe to unload.
class driver_library {
 public:
  explicit driver_library(const std::string& name);

  /// Why it cannot serve as a driver; empty if it can.
  const std::string& failure() const { return failure_; }
  explicit operator bool() const { return failure_.empty(); }
  /// Whether one of devices() is this driver's. Starts the driver if the loader has not.
  bool supplies_a_device() const;

  /// Two names may lead to one library.
  friend bool operator==(const driver_library& a, const driver_library& b) {
    return a.handle_ == b.handle_;
  }

 private:
  void* handle_ = nullptr;
  void* list_platforms_ = nullptr;
  std::string failure_;
};

}  // namespace viennacl::ext::runtime
