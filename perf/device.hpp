// The device that Volley chose, for the peers that run on OpenCL too.
#pragma once

#include <CL/cl.h>

namespace perf {

cl_device_id opencl_device();
bool opencl_device_is_gpu();

}  // namespace perf
