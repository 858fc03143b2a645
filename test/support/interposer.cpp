#include "support/interposer.hpp"

#include <boost/mp11/algorithm.hpp>
#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <cstddef>

#include "support/system.hpp"

namespace {

template <class Result, class... Args>
boost::mp11::mp_list<Result, Args...> signature_of(Result (*)(Args...));

/// The type of an entry point's result (0) or of a parameter (from 1), as CL/cl.h declares it.
template <auto Entry, std::size_t Index>
using signature_part = boost::mp11::mp_at_c<decltype(signature_of(Entry)), Index>;

}  // namespace

#define PARAMETER(z, index, name) signature_part<name, (index) + 1> argument##index
#define INTERPOSE(name, arity)                                                                             \
  extern "C" signature_part<name, 0> name(BOOST_PP_ENUM(arity, PARAMETER, name)) {                         \
    static const auto loader = reinterpret_cast<decltype(&(name))>(volley::test::loaders_function(#name)); \
    return volley::test::hook<name>::dispatch(loader, BOOST_PP_ENUM_PARAMS(arity, argument));              \
  }                                                                                                        \
  [[maybe_unused]] static const bool name##_is_redirected =                                                \
      volley::test::redirect_import(#name, reinterpret_cast<void*>(&(name)));

INTERPOSE(clGetPlatformIDs, 3)
INTERPOSE(clGetDeviceInfo, 5)
INTERPOSE(clCreateBuffer, 5)
INTERPOSE(clReleaseMemObject, 1)
INTERPOSE(clBuildProgram, 6)
INTERPOSE(clGetKernelWorkGroupInfo, 6)
INTERPOSE(clEnqueueMigrateMemObjects, 7)
INTERPOSE(clEnqueueNDRangeKernel, 9)
INTERPOSE(clRetainDevice, 1)
INTERPOSE(clCreateContext, 6)
INTERPOSE(clCreateCommandQueue, 4)
INTERPOSE(clGetProgramBuildInfo, 6)
INTERPOSE(clWaitForEvents, 2)
INTERPOSE(clEnqueueWriteBuffer, 9)
INTERPOSE(clEnqueueFillBuffer, 9)
INTERPOSE(clEnqueueCopyImageToBuffer, 9)
INTERPOSE(clEnqueueCopyBufferToImage, 9)
INTERPOSE(clSetUserEventStatus, 2)
INTERPOSE(clEnqueueReadBuffer, 9)
INTERPOSE(clGetEventInfo, 5)
INTERPOSE(clCreateProgramWithSource, 5)
INTERPOSE(clCreateKernel, 3)
INTERPOSE(clSetKernelArg, 4)
INTERPOSE(clSetMemObjectDestructorCallback, 3)
