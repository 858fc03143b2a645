#include "runtime/kernel_signature.hpp"

#include <array>

#include "runtime/device_query.hpp"

namespace volley::detail {

namespace {

std::string parameter_text(cl_kernel kernel, cl_uint position, cl_kernel_arg_info what) {
  std::size_t size = 0;
  clGetKernelArgInfo(kernel, position, what, 0, nullptr, &size);
  std::vector<char> text(size + 1);
  clGetKernelArgInfo(kernel, position, what, size, text.data(), nullptr);
  return text.data();
}

kernel_parameter parameter_at(cl_kernel kernel, cl_uint position) {
  using kind = kernel_parameter::kind;
  cl_kernel_arg_address_qualifier space = 0;
  if (clGetKernelArgInfo(kernel, position, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, nullptr) !=
      CL_SUCCESS) {
    return {};
  }
  cl_kernel_arg_access_qualifier image_access = CL_KERNEL_ARG_ACCESS_NONE;
  clGetKernelArgInfo(kernel, position, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof image_access, &image_access, nullptr);
  const std::string type_name = parameter_text(kernel, position, CL_KERNEL_ARG_TYPE_NAME);
  const std::string name = parameter_text(kernel, position, CL_KERNEL_ARG_NAME);
  if (image_access != CL_KERNEL_ARG_ACCESS_NONE) {
    // Some drivers put the access qualifier before the type.
    const std::size_t axes = type_name.ends_with("image2d_t") ? 2 : type_name.ends_with("image3d_t") ? 3 : 0;
    return {kind::image,
            type_name,
            name,
            axes,
            image_access != CL_KERNEL_ARG_ACCESS_WRITE_ONLY,
            image_access != CL_KERNEL_ARG_ACCESS_READ_ONLY};
  }
  const kind takes = type_name == "sampler_t"                 ? kind::sampler
                     : space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? kind::value
                     : space == CL_KERNEL_ARG_ADDRESS_LOCAL   ? kind::local
                                                              : kind::buffer;
  return {takes, type_name, name};
}

}  // namespace

kernel_signature signature_of(const driver_kernel& kernel, const device_facts& device) {
  std::array<std::size_t, 3> required{};
  clGetKernelWorkGroupInfo(kernel.handle.get(), device.id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required,
                           required.data(), nullptr);
  kernel_signature found;
  if (required[0] != 0) found.required_group = {required[2] != 1 ? 3U : required[1] != 1 ? 2U : 1U, required};
  std::vector<std::size_t> longest = device_list<std::size_t>(device.id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  longest.resize(3, 1);
  found.longest_group = {3, {longest[0], longest[1], longest[2]}};
  for (cl_uint position = 0; position < kernel.arguments.size(); ++position)
    found.parameters.push_back(parameter_at(kernel.handle.get(), position));
  return found;
}

}  // namespace volley::detail
