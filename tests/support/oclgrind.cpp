// Oclgrind 21.10 loses track of which bytes are initialised if the host writes part of a buffer, or
// if a new buffer takes a freed one's place. So under its check, partial writes are made by a
// kernel, and no buffer is freed.

#include <array>
#include <cstdlib>
#include <map>
#include <vector>

#include "support/interposing.hpp"
#include "viennacl_ext/runtime/opencl.hpp"

namespace {

namespace runtime = viennacl::ext::runtime;

bool tracks_initialisation() {
  static const bool tracks = std::getenv("OCLGRIND_UNINITIALIZED") != nullptr;
  return tracks;
}

struct lines_in {
  cl_mem buffer;
  cl_ulong offset, pitch;
};

cl_context context_of(cl_command_queue queue) {
  return runtime::query<cl_context>(clGetCommandQueueInfo, queue,
                                    cl_command_queue_info{CL_QUEUE_CONTEXT});
}

/// It bypasses the library, whose launches and builds the tests count.
cl_int copy_lines(cl_command_queue queue, lines_in to, lines_in from, cl_ulong length,
                  std::size_t lines) {
  static auto& kernels = *new std::map<cl_command_queue, cl_kernel>;
  cl_kernel& kernel = kernels[queue];
  if (!kernel) {
    const char* source = R"(
      __kernel void copy(__global uchar* to, ulong to_offset, ulong to_pitch, __global uchar* from,
                         ulong from_offset, ulong from_pitch, ulong length) {
        to += to_offset + get_global_id(0) * to_pitch;
        from += from_offset + get_global_id(0) * from_pitch;
        ulong n = 0;
        for (; n + 16 <= length; n += 16) vstore16(vload16(0, from + n), 0, to + n);
        for (; n < length; ++n) to[n] = from[n];
      })";
    cl_program program = clCreateProgramWithSource(context_of(queue), 1, &source, nullptr, nullptr);
    clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
    kernel = clCreateKernel(program, "copy", nullptr);
  }
  const std::array<const void*, 7> words{&to.buffer,   &to.offset,  &to.pitch, &from.buffer,
                                         &from.offset, &from.pitch, &length};
  for (cl_uint n = 0; n < words.size(); ++n) clSetKernelArg(kernel, n, sizeof length, words[n]);
  return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &lines, nullptr, 0, nullptr, nullptr);
}

cl_int write_lines(cl_command_queue queue, lines_in to, const void* host, std::size_t host_pitch,
                   std::size_t length, std::size_t lines) {
  const std::size_t bytes = (lines - 1) * host_pitch + length;
  const bool is_whole =
      lines == 1 &&
      bytes == runtime::query<std::size_t>(clGetMemObjectInfo, to.buffer, cl_mem_info{CL_MEM_SIZE});
  cl_mem whole =
      is_whole ? to.buffer
               : clCreateBuffer(context_of(queue), CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
  const cl_int status =
      REAL(clEnqueueWriteBuffer)(queue, whole, CL_TRUE, 0, bytes, host, 0, nullptr, nullptr);
  if (is_whole || status != CL_SUCCESS) return status;
  return copy_lines(queue, to, {whole, 0, host_pitch}, length, lines);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host,
                      cl_int* status) {
  static const auto real = REAL(clCreateBuffer);
  cl_mem memory = real(context, flags, bytes, host, status);
  if (memory != nullptr && tracks_initialisation()) clRetainMemObject(memory);
  return memory;
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem to, cl_bool blocks, std::size_t offset,
                            std::size_t bytes, const void* host, cl_uint waits,
                            const cl_event* awaited, cl_event* done) {
  if (tracks_initialisation()) return write_lines(queue, {to, offset, 0}, host, 0, bytes, 1);
  return REAL(clEnqueueWriteBuffer)(queue, to, blocks, offset, bytes, host, waits, awaited, done);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem to, cl_bool blocks,
                                const std::size_t* origin, const std::size_t* host_origin,
                                const std::size_t* extent, std::size_t pitch, std::size_t slice,
                                std::size_t host_pitch, std::size_t host_slice, const void* host,
                                cl_uint waits, const cl_event* awaited, cl_event* done) {
  if (tracks_initialisation()) {
    return write_lines(queue, {to, origin[1] * pitch + origin[0], pitch}, host, host_pitch,
                       extent[0], extent[1]);
  }
  return REAL(clEnqueueWriteBufferRect)(queue, to, blocks, origin, host_origin, extent, pitch,
                                        slice, host_pitch, host_slice, host, waits, awaited, done);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem to, const void* pattern,
                           std::size_t period, std::size_t offset, std::size_t bytes, cl_uint waits,
                           const cl_event* awaited, cl_event* done) {
  if (!tracks_initialisation()) {
    return REAL(clEnqueueFillBuffer)(queue, to, pattern, period, offset, bytes, waits, awaited,
                                     done);
  }
  std::vector<char> filled(bytes);
  for (std::size_t n = 0; n < bytes; ++n) filled[n] = static_cast<const char*>(pattern)[n % period];
  return write_lines(queue, {to, offset, 0}, filled.data(), 0, bytes, 1);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, std::size_t from_offset,
                           std::size_t offset, std::size_t bytes, cl_uint waits,
                           const cl_event* awaited, cl_event* done) {
  if (tracks_initialisation())
    return copy_lines(queue, {to, offset, 0}, {from, from_offset, 0}, bytes, 1);
  return REAL(clEnqueueCopyBuffer)(queue, from, to, from_offset, offset, bytes, waits, awaited,
                                   done);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
