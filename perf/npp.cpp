#include <cuda_runtime_api.h>
#include <nppi_data_exchange_and_initialization.h>
#include <nppi_filtering_functions.h>

#include <memory>

#include "image_peers.hpp"

namespace perf {

namespace {

using device_floats = std::unique_ptr<float, cudaError_t (*)(void*)>;

device_floats uploaded(const pixels& values) {
  void* memory = nullptr;
  cudaMalloc(&memory, values.size() * sizeof(float));
  cudaMemcpy(memory, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice);
  return {static_cast<float*>(memory), cudaFree};
}

NppStreamContext default_stream() {
  cudaDeviceProp device{};
  cudaGetDeviceProperties(&device, 0);
  NppStreamContext stream{};
  stream.nMultiProcessorCount = device.multiProcessorCount;
  stream.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
  stream.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
  stream.nSharedMemPerBlock = device.sharedMemPerBlock;
  stream.nCudaDevAttrComputeCapabilityMajor = device.major;
  stream.nCudaDevAttrComputeCapabilityMinor = device.minor;
  return stream;
}

/// `call(in, out, weights, size, bytes in a row, stream)`
template <class Call>
image_case on_device(Call call) {
  return [=](trial& run, const pixels& given) {
    const device_floats in = uploaded(given);
    const device_floats out = uploaded(given);
    const device_floats weights = uploaded(convolution_weights());
    const int side = static_cast<int>(run.size());
    const NppStreamContext stream = default_stream();
    run.time([&] {
      const NppStatus status = call(in.get(), out.get(), weights.get(), NppiSize{side, side}, 4 * side, stream);
      if (status != NPP_SUCCESS || cudaDeviceSynchronize() != cudaSuccess) run.fail("status " + std::to_string(status));
    });
    pixels result(given.size());
    cudaMemcpy(result.data(), out.get(), result.size() * sizeof(float), cudaMemcpyDeviceToHost);
    return result;
  };
}

}  // namespace

image_cases npp_cases() {
  const auto transpose = [](float* in, float* out, float*, NppiSize size, int pitch, NppStreamContext stream) {
    return nppiTranspose_32f_C1R_Ctx(in, pitch, out, pitch, size, stream);
  };
  const auto convolve = [](float* in, float* out, float* weights, NppiSize size, int pitch, NppStreamContext stream) {
    return nppiFilterBorder_32f_C1R_Ctx(in, pitch, size, {0, 0}, out, pitch, size, weights, {5, 5}, {2, 2},
                                        NPP_BORDER_REPLICATE, stream);
  };
  return {{"transpose", on_device(transpose)}, {"convolve 5 x 5", on_device(convolve)}};
}

}  // namespace perf
