#pragma once

#include <dlfcn.h>

#include <atomic>

/// A test program that defines an OpenCL function overrides the loader's. This is the loader's.
#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

/// The calls of clFlush so far.
extern std::atomic<int> flushes;
