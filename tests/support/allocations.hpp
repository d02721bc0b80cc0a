#pragma once

#include <cstddef>

/// How often this thread has called operator new.
inline thread_local std::size_t host_allocations = 0;
