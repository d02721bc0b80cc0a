// vx-devices: lists the OpenCL devices and says what to do if one is missing.

#include <exception>
#include <iostream>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "program.hpp"
#include "viennacl_ext/bridge/context.hpp"
#include "viennacl_ext/runtime/device_table.hpp"
#include "viennacl_ext/runtime/disk_cache.hpp"
#include "viennacl_ext/runtime/driver_advice.hpp"
#include "viennacl_ext/runtime/error.hpp"

namespace {

namespace vx = viennacl::ext;

void print_advice() {
  std::cout.flush();  // A faulty driver may crash when it is loaded.
  for (const std::string& paragraph : vx::runtime::driver_advice()) std::cout << '\n' << paragraph;
}

void print_cache() {
  const auto cache = vx::runtime::disk_cache::from_environment();
  if (const auto obstacle = cache.obstacle()) {
    std::cout << "kernel_cache stores nothing: " << *obstacle << '\n';
  } else {
    std::cout << "kernel_cache " << cache.folder().string() << "\nkernel_cache_mb "
              << (cache.limit_bytes() >> 20) << '\n';
  }
}

void run(const std::optional<std::string>& selector) {
  try {
    const vx::device& used = selector ? vx::use_device(*selector) : vx::use_device();
    std::cout << vx::runtime::device_table(&used) << "\ndevice " << used.name << '\n';
  } catch (const vx::device_error&) {
    std::cout << vx::runtime::device_table(nullptr);
    print_advice();
    // The library's message would add general advice to the particular.
    if (vx::devices().empty()) throw vx::device_error("no OpenCL device was found");
    throw;
  }
  print_cache();
  print_advice();
}

}  // namespace

int main(int argc, char** argv) try {
  std::optional<std::string> selector;
  CLI::App app(
      "Lists the OpenCL devices, stars the one that programs use, and explains missing ones.");
  app.add_option("--device", selector,
                 "An index, gpu, cpu or part of a device's or a platform's name");
  return examples::run_program(app, argc, argv, [&](examples::run_output& /*output*/) {
    run(selector);
    if (!std::cout.flush()) throw vx::file_error("cannot write the standard output");
  });
} catch (const std::exception& failure) {
  return examples::report_failure("vx-devices", failure);
}
