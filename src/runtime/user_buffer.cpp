#include "runtime/user_buffer.hpp"

#include <vector>

#include "runtime/status.hpp"

namespace volley::detail {

result<queue_home> home_of(cl_mem buffer) {
  cl_context context = nullptr;
  cl_uint number = 0;
  if (clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof(cl_context), static_cast<void*>(&context), nullptr) !=
          CL_SUCCESS ||
      clGetContextInfo(context, CL_CONTEXT_NUM_DEVICES, sizeof number, &number, nullptr) != CL_SUCCESS || number == 0) {
    return error(errc::invalid_argument, "the handle is not an OpenCL buffer");
  }
  std::vector<cl_device_id> devices(number);
  clGetContextInfo(context, CL_CONTEXT_DEVICES, number * sizeof(cl_device_id), static_cast<void*>(devices.data()),
                   nullptr);
  return queue_home{context, devices.front()};
}

error on_destruction(cl_mem buffer, void(CL_CALLBACK* notify)(cl_mem, void*)) {
  const cl_int status = clSetMemObjectDestructorCallback(buffer, notify, nullptr);
  return status == CL_SUCCESS ? error() : driver_error(status, "watch a buffer");
}

}  // namespace volley::detail
