#pragma once

#include <volley/core/opencl.hpp>

#include <cstddef>
#include <cstring>
#include <vector>

#include "support/interposer.hpp"

namespace volley::test {

/// Oclgrind 21.10 takes the length of the host's last write for that of the buffer, and a released buffer's for that of
/// the next one, and then reports all the rest as uninitialised. So while this lives, the host writes whole buffers and
/// releases none.
class whole_buffers {
  hook<clReleaseMemObject> release_{[](const auto&, cl_mem) { return CL_SUCCESS; }};

  hook<clEnqueueWriteBuffer> write_{[](const auto& next, cl_command_queue queue, cl_mem buffer, cl_bool,
                                       std::size_t offset, std::size_t bytes, const void* from, cl_uint waits,
                                       const cl_event* events, cl_event* done) {
    std::size_t size = 0;
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, nullptr);
    if (offset + bytes > size) return CL_INVALID_VALUE;
    std::vector<std::byte> whole(size);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, whole.data(), waits, events, nullptr);
    std::memcpy(whole.data() + offset, from, bytes);
    return next(queue, buffer, CL_TRUE, 0, size, whole.data(), 0, nullptr, done);
  }};

  hook<clEnqueueFillBuffer> fill_{[](const auto&, cl_command_queue queue, cl_mem buffer, const void* pattern,
                                     std::size_t period, std::size_t offset, std::size_t bytes, auto... events) {
    std::vector<std::byte> filling(bytes);
    for (std::size_t at = 0; at < bytes; at += period) std::memcpy(filling.data() + at, pattern, period);
    return clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, bytes, filling.data(), events...);
  }};
};

}  // namespace volley::test
