// Exits with 0 if there is an OpenCL device. bootstrap.sh runs it before anything is built.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <vector>

int main() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) return 1;
  std::vector<cl_platform_id> platforms(count);
  clGetPlatformIDs(count, platforms.data(), nullptr);
  for (cl_platform_id platform : platforms) {
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) == CL_SUCCESS && count > 0) return 0;
  }
  return 1;
}
