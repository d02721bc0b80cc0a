#include "viennacl_ext/runtime/driver_advice.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <optional>
#include <string_view>

#include "viennacl_ext/runtime/device.hpp"
#include "viennacl_ext/runtime/environment.hpp"
#include "viennacl_ext/runtime/icd_loader.hpp"
#include "viennacl_ext/runtime/text.hpp"

namespace viennacl::ext::runtime {
namespace {

namespace fs = std::filesystem;

struct known_driver {
  std::string_view title;
  std::string_view icd_stem;
  std::string_view library;
  std::vector<fs::path> folders;  ///< where it may lie, apart from the dynamic linker's path
  std::string_view needs;         ///< to offer a device
};

const std::vector<known_driver>& known_drivers() {
  static const std::vector<known_driver> known{
      {"NVIDIA's driver",
       "nvidia",
       "libnvidia-opencl.so.1",
       {},
       "a GPU that nvidia-smi shows; a container must be started with access to it"},
      {"AMD's driver",
       "amdocl64",
       "libamdocl64.so",
       {"/opt/rocm/lib", "/opt/rocm/opencl/lib"},
       "a supported GPU and access to /dev/kfd and /dev/dri"},
      {"Intel's GPU driver",
       "intel",
       "libigdrcl.so",
       {"/usr/lib/x86_64-linux-gnu/intel-opencl", "/usr/lib64/intel-opencl",
        "/usr/lib/intel-opencl", "/usr/local/lib/intel-opencl"},
       "a supported GPU and access to /dev/dri"},
      {"Intel's CPU driver",
       "intel-cpu",
       "libintelocl.so",
       {"/opt/intel/oneapi/compiler/latest/lib"},
       "a supported CPU"},
      {"Mesa's Rusticl",
       "rusticl",
       "libRusticlOpenCL.so.1",
       {},
       "the GPU's Mesa driver in RUSTICL_ENABLE (radeonsi or iris, say) and access to /dev/dri"},
      {"Mesa's Clover", "mesa", "libMesaOpenCL.so.1", {}, "a supported GPU and access to /dev/dri"},
      {"PoCL",
       "pocl",
       "libpocl.so.2",
       {},
       "POCL_DEVICES to be unset or to name one of its devices"},
  };
  return known;
}

/// The driver that a library's name suggests, whatever its folder and version.
const known_driver* recognise(std::string_view library) {
  const auto found = std::ranges::find_if(known_drivers(), [library](const known_driver& driver) {
    return library.find(driver.library.substr(0, driver.library.find('.'))) !=
           std::string_view::npos;
  });
  return found == known_drivers().end() ? nullptr : &*found;
}

/// A name by which the driver loads.
std::optional<std::string> locate(const known_driver& driver) {
  if (driver_library(std::string(driver.library))) return std::string(driver.library);
  for (const fs::path& folder : driver.folders) {
    if (driver_library(folder / driver.library)) return folder / driver.library;
  }
  return {};
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) || std::strchr("/._-+:", letter);
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + '\'';
}

/// Shows the carriage return of a file from Windows instead of obeying it.
std::string printable(std::string_view text) {
  std::string shown;
  for (const char letter : text) shown += letter == '\r' ? "\\r" : std::string(1, letter);
  return shown;
}

bool is_present(const fs::path& path) { return access(path.c_str(), F_OK) == 0; }

bool can_write(fs::path path) {
  path = fs::absolute(path);
  while (!is_present(path) && path.has_relative_path()) path = path.parent_path();
  return access(path.c_str(), W_OK) == 0;
}

std::string_view sudo_for(const fs::path& path) { return can_write(path) ? "" : "sudo "; }

template <class... Parts>
std::string command(const Parts&... parts) {
  return concat("    ", parts..., '\n');
}

std::string write_command(const std::string& library, const fs::path& file) {
  return command("echo ", shell_word(library), can_write(file) ? " > " : " | sudo tee ",
                 shell_word(file));
}

/// Goes through what the loader was told, then through the drivers that it was not told of.
class inspection {
 public:
  inspection() {
    const std::string vendors = environment_variable("OCL_ICD_VENDORS");
    std::error_code ignored;
    is_redirected_ = !vendors.empty();
    reads_folder_ = !is_redirected_ || fs::is_directory(vendors, ignored);
    folder_ = is_redirected_ && reads_folder_ ? fs::path(vendors) : default_icd_folder();

    if (reads_folder_) {
      for (const registration& listed : registrations_in(folder_)) inspect(listed);
    } else {
      inspect(sole_registration(vendors));
    }
    for (const std::string& library : libraries_in_environment()) inspect_filename(library);
    for (const known_driver& driver : known_drivers()) look_for(driver);
  }

  const std::vector<std::string>& advice() const { return advice_; }

 private:
  void inspect(const registration& listed) {
    const std::string origin = listed.file.empty() ? "OCL_ICD_VENDORS" : listed.file.string();
    const std::string claim = concat(origin, " names \"", printable(listed.library), "\", which ");
    const driver_library library(listed.library);
    if (!library) {
      advice_.push_back(
          concat(claim, "cannot be loaded: ", printable(library.failure()), ".\n", mend(listed)));
      return;
    }
    account_for(listed.library);
    if (library.supplies_a_device()) return;
    const known_driver* driver = recognise(listed.library);
    advice_.push_back(concat(claim, "loads but offers no device.\nIt needs ",
                             driver ? driver->needs : "its hardware and access to it", ".\n"));
  }

  std::string mend(const registration& broken) {
    if (!reads_folder_) {
      return concat("To load the drivers in ", folder_.string(), " instead:\n",
                    command("unset OCL_ICD_VENDORS"));
    }
    const known_driver* driver = recognise(broken.library);
    const std::optional<std::string> installed = driver ? locate(*driver) : std::nullopt;
    if (installed && !is_registered(*installed, folder_)) {
      account_for(*installed);
      return concat(driver->title, " is installed as ", *installed, ". To correct the file:\n",
                    write_command(*installed, broken.file));
    }
    return concat("Install that driver again or, if it is not wanted, set the file aside:\n",
                  command(sudo_for(folder_), "mv ", shell_word(broken.file), ' ',
                          shell_word(broken.file.string() + ".off")));
  }

  void inspect_filename(const std::string& name) {
    const driver_library library(name);
    const std::string claim = concat("OCL_ICD_FILENAMES names \"", name, "\", which ");
    if (!library) {
      std::string rest;
      for (const std::string& other : libraries_in_environment()) {
        if (driver_library(other)) rest += concat(rest.empty() ? "" : ":", other);
      }
      advice_.push_back(
          concat(claim, "cannot be loaded: ", library.failure(), ".\nTo leave it out:\n",
                 rest.empty() ? command("unset OCL_ICD_FILENAMES")
                              : command("export OCL_ICD_FILENAMES=", shell_word(rest))));
      return;
    }
    if (!is_accounted_for(name) && !library.supplies_a_device()) {
      const known_driver* driver = recognise(name);
      advice_.push_back(concat(claim, "loads but offers no device. Not every loader reads that ",
                               "variable.\n", enrol(name, driver ? driver->icd_stem : "driver")));
    }
    account_for(name);
  }

  void look_for(const known_driver& driver) {
    if (std::ranges::count(recognised_, &driver) > 0) return;
    const std::optional<std::string> installed = locate(driver);
    if (!installed || is_accounted_for(*installed)) return;
    advice_.push_back(concat(driver.title, " (", *installed,
                             ") is installed but not registered with the ICD loader.\n",
                             enrol(*installed, driver.icd_stem)));
  }

  /// How to make the loader load a driver that works.
  std::string enrol(const std::string& library, std::string_view icd_stem) const {
    std::string steps;
    if (!reads_folder_) {
      steps = concat("OCL_ICD_VENDORS is not a folder, so it hides the drivers in ",
                     folder_.string(), ". To show them:\n", command("unset OCL_ICD_VENDORS"));
      if (is_registered(library, folder_)) return steps;
    }
    std::string name = concat(icd_stem, ".icd");
    for (int copy = 2; is_present(folder_ / name); ++copy) {
      name = concat(icd_stem, '-', copy, ".icd");
    }
    steps += concat("To register it in ", folder_.string(),
                    is_redirected_ && reads_folder_ ? ", which OCL_ICD_VENDORS names" : "", ":\n");
    if (!is_present(folder_)) {
      steps += command(sudo_for(folder_), "mkdir -p ", shell_word(folder_));
    }
    steps += write_command(library, folder_ / name);
    if (can_write(folder_)) return steps;

    const std::string_view own = "~/.config/OpenCL/vendors";
    steps += concat("Or without root, for this shell:\n", command("mkdir -p ", own));
    if (!registrations_in(folder_).empty()) {
      steps += command("cp ", shell_word(folder_), "/*.icd ", own);
    }
    return concat(steps, command("echo ", shell_word(library), " > ", own, '/', name),
                  command("export OCL_ICD_VENDORS=", own));
  }

  static bool is_registered(const std::string& library, const fs::path& folder) {
    return std::ranges::any_of(registrations_in(folder), [&library](const registration& listed) {
      return driver_library(listed.library) == driver_library(library);
    });
  }

  void account_for(const std::string& library) {
    libraries_.emplace_back(library);
    recognised_.push_back(recognise(library));
  }

  bool is_accounted_for(const std::string& library) const {
    return std::ranges::count(libraries_, driver_library(library)) > 0;
  }

  bool is_redirected_;
  bool reads_folder_;
  fs::path folder_;  ///< that the loader reads, or would without OCL_ICD_VENDORS
  // The drivers that are in use or have had their advice.
  std::vector<driver_library> libraries_;
  std::vector<const known_driver*> recognised_;
  std::vector<std::string> advice_;
};

}  // namespace

std::vector<std::string> driver_advice() {
  const bool has_device = !devices().empty();  // Lets the loader load its drivers first.
  std::vector<std::string> advice = inspection().advice();
  if (advice.empty() && !has_device) {
    advice.push_back(concat("No OpenCL driver is installed. Install your GPU vendor's or, to run ",
                            "on the CPU, PoCL. On Debian and Ubuntu:\n",
                            command("sudo apt install pocl-opencl-icd")));
  } else if (advice.empty() &&
             std::ranges::count(devices(), device_kind::gpu, &device::kind) == 0) {
    advice.emplace_back(
        "No driver for a GPU was found. If there is a GPU, install its vendor's OpenCL driver; "
        "Debian has\nnvidia-opencl-icd (non-free), intel-opencl-icd and, for AMD, "
        "mesa-opencl-icd.\n");
  }
  return advice;
}

}  // namespace viennacl::ext::runtime
