#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <volley/core/opencl.hpp>

// Questions about a device. One that the driver does not know gives zero or nothing.
namespace volley::detail {

template <class T>
T device_number(cl_device_id device, cl_device_info what) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): it may be a handle.
  clGetDeviceInfo(device, what, sizeof value, static_cast<void*>(&value), nullptr);
  return value;
}

template <class T>
std::vector<T> device_list(cl_device_id device, cl_device_info what) {
  std::size_t bytes = 0;
  clGetDeviceInfo(device, what, 0, nullptr, &bytes);
  std::vector<T> list(bytes / sizeof(T));
  if (!list.empty()) clGetDeviceInfo(device, what, bytes, list.data(), nullptr);
  return list;
}

inline std::string device_text(cl_device_id device, cl_device_info what) {
  std::vector<char> text = device_list<char>(device, what);
  text.push_back('\0');
  return text.data();
}

}  // namespace volley::detail
