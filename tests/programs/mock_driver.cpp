// An OpenCL driver without a platform, like a vendor's on a machine that lacks the hardware.

#include <string_view>

namespace {

int list_platforms(unsigned /*room*/, void* /*platforms*/, unsigned* count) {
  if (count) *count = 0;
  return -1001;  // CL_PLATFORM_NOT_FOUND_KHR
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void* clGetExtensionFunctionAddress(const char* name) {
  const bool is_offered = std::string_view(name) == "clIcdGetPlatformIDsKHR";
  return is_offered ? reinterpret_cast<void*>(list_platforms) : nullptr;
}
