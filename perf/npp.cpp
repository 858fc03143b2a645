#include <cuda_runtime_api.h>
#include <nppi.h>

#include <memory>
#include <numeric>
#include <type_traits>

#include "image_peers.hpp"

namespace perf {

namespace {

constexpr std::size_t scratch_bytes = 20;

template <class T>
using device_array = std::shared_ptr<T>;

template <class T>
device_array<T> allocated(std::size_t size) {
  void* memory = nullptr;
  cudaMalloc(&memory, size * sizeof(T));
  cudaMemset(memory, 0, size * sizeof(T));
  return {static_cast<T*>(memory), cudaFree};
}

template <class T>
device_array<T> uploaded(const pixels& values) {
  const std::vector<T> converted(values.begin(), values.end());
  device_array<T> memory = allocated<T>(values.size());
  cudaMemcpy(memory.get(), converted.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return memory;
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

template <class T, class Out>
struct operands {
  T* in;
  Out* out;
  NppiSize size;
  int pitch;
  const float* weights;
  Npp8u* scratch;  ///< `scratch_bytes` for each pixel.
  NppStreamContext stream;
};

/// `call(operands)`
template <class T, class Out = T, class Call>
image_case on_device(Call call, const pixels& factors = {0}) {
  return [=](trial& run, const pixels& given) {
    const auto in = uploaded<T>(given);
    const auto out = allocated<Out>(given.size());
    const auto weights = uploaded<float>(factors);
    const auto scratch = allocated<Npp8u>(scratch_bytes * given.size());
    const int side = static_cast<int>(run.size());
    const operands<T, Out> all{in.get(),      out.get(),     {side, side},    side * static_cast<int>(sizeof(T)),
                               weights.get(), scratch.get(), default_stream()};
    run.time([&] {
      const NppStatus status = call(all);
      if (status != NPP_SUCCESS || cudaDeviceSynchronize() != cudaSuccess) run.fail("status " + std::to_string(status));
    });
    std::vector<Out> result(given.size());
    cudaMemcpy(result.data(), out.get(), result.size() * sizeof(Out), cudaMemcpyDeviceToHost);
    return pixels(result.begin(), result.end());
  };
}

/// Of two functions, that for `T`.
template <class T>
auto for_type(auto* of_bytes, auto* of_floats) {
  if constexpr (std::is_same_v<T, Npp8u>) {
    return of_bytes;
  } else {
    return of_floats;
  }
}

#define NPP_FUNCTION(name) for_type<T>(nppi##name##_8u_C1R_Ctx, nppi##name##_32f_C1R_Ctx)

pixels blur_weights() {
  pixels weights;
  for (int tap = -blur_taps / 2; tap <= blur_taps / 2; ++tap)
    weights.push_back(static_cast<float>(std::exp(-tap * tap / (2 * blur_sigma * blur_sigma))));
  const float sum = std::reduce(weights.begin(), weights.end());
  for (float& each : weights) each /= sum;
  return weights;
}

template <class T>
image_case median(int side) {
  return on_device<T>([side](const auto& all) {
    Npp32u bytes = 0;
    NPP_FUNCTION(FilterMedianBorderGetBufferSize)(all.size, {side, side}, &bytes, NPP_BORDER_REPLICATE, all.stream);
    if (bytes / scratch_bytes > static_cast<Npp32u>(all.size.width * all.size.height)) return NPP_NO_MEMORY_ERROR;
    return NPP_FUNCTION(FilterMedianBorder)(all.in, all.pitch, all.size, {0, 0}, all.out, all.pitch, all.size,
                                            {side, side}, {side / 2, side / 2}, all.scratch, NPP_BORDER_REPLICATE,
                                            all.stream);
  });
}

template <class T>
image_case resizing(bool enlarges) {
  return on_device<T>([enlarges](const auto& all) {
    const int smaller = static_cast<int>(smaller_side(static_cast<std::size_t>(all.size.width)));
    const int from = enlarges ? smaller : all.size.width;
    const int to = enlarges ? all.size.width : smaller;
    const int bytes = sizeof(T);
    const double factor = static_cast<double>(to) / from;
    return NPP_FUNCTION(ResizeSqrPixel)(all.in, {from, from}, from * bytes, {0, 0, from, from}, all.out, to * bytes,
                                        {0, 0, to, to}, factor, factor, 0, 0, NPPI_INTER_LINEAR, all.stream);
  });
}

/// NPP labels the regions of zeros too, and numbers them without gaps in a second step.
template <class T>
NppStatus label(const operands<T, Npp32u>& all) {
  const int side = all.size.width;
  Npp8u* mask = all.scratch;
  Npp8u* rest = all.scratch + static_cast<std::ptrdiff_t>(side) * side / 512 * 512 + 512;
  if constexpr (std::is_same_v<T, Npp8u>) {
    mask = all.in;
  } else {
    nppiCompareC_32f_C1R_Ctx(all.in, all.pitch, 0, mask, side, all.size, NPP_CMP_GREATER, all.stream);
  }
  int bytes = 0;
  nppiCompressMarkerLabelsGetBufferSize_32u_C1R(side * side, &bytes);
  if (static_cast<std::size_t>(bytes / side / side) + 2 > scratch_bytes) return NPP_NO_MEMORY_ERROR;
  int regions = 0;
  const NppStatus status =
      nppiLabelMarkersUF_8u32u_C1R_Ctx(mask, side, all.out, 4 * side, all.size, nppiNormL1, rest, all.stream);
  if (status != NPP_SUCCESS) return status;
  return nppiCompressMarkerLabelsUF_32u_C1IR_Ctx(all.out, 4 * side, all.size, side * side, &regions, rest, all.stream);
}

template <class T>
void add_cases(image_cases& cases, const std::string& kind) {
  cases["transpose" + kind] = on_device<T>([](const auto& all) {
    return NPP_FUNCTION(Transpose)(all.in, all.pitch, all.out, all.pitch, all.size, all.stream);
  });
  const auto blur = [](const auto& all) {
    return NPP_FUNCTION(FilterGaussAdvancedBorder)(all.in, all.pitch, all.size, {0, 0}, all.out, all.pitch, all.size,
                                                   blur_taps, all.weights, NPP_BORDER_REPLICATE, all.stream);
  };
  cases["gaussian_blur" + kind] = on_device<T>(blur, blur_weights());
  cases["median 3 x 3" + kind] = median<T>(3);
  cases["median 5 x 5" + kind] = median<T>(5);
  cases["erosion 3 x 3" + kind] = on_device<T>([](const auto& all) {
    return NPP_FUNCTION(Erode3x3Border)(all.in, all.pitch, all.size, {0, 0}, all.out, all.pitch, all.size,
                                        NPP_BORDER_REPLICATE, all.stream);
  });
  cases["resize up" + kind] = resizing<T>(true);
  cases["resize down" + kind] = resizing<T>(false);
  cases["rotation" + kind] = on_device<T>([](const auto& all) {
    const auto [x, y] = rotation(static_cast<std::size_t>(all.size.width));
    const double factors[2][3] = {{x[0], x[1], x[2]}, {y[0], y[1], y[2]}};
    const NppiRect whole{0, 0, all.size.width, all.size.height};
    return NPP_FUNCTION(WarpAffineBack)(all.in, all.size, all.pitch, whole, all.out, all.pitch, whole, factors,
                                        NPPI_INTER_LINEAR, all.stream);
  });
  // On noise, NPP 13.0 leaves some regions with two numbers.
  cases["label blobs" + kind] = on_device<T, Npp32u>(label<T>);
}

}  // namespace

image_cases npp_cases() {
  const auto convolve = [](const auto& all) {
    return nppiFilterBorder_32f_C1R_Ctx(all.in, all.pitch, all.size, {0, 0}, all.out, all.pitch, all.size, all.weights,
                                        {5, 5}, {2, 2}, NPP_BORDER_REPLICATE, all.stream);
  };
  image_cases cases{{"convolve 5 x 5", on_device<float>(convolve, convolution_weights())}};
  add_cases<float>(cases, "");
  add_cases<Npp8u>(cases, ", bytes");
  // Only floats can go through two passes and round once.
  const auto blur_in_turn = [](const auto& all) {
    float* const halfway = reinterpret_cast<float*>(all.scratch);
    nppiFilterRowBorder_32f_C1R_Ctx(all.in, all.pitch, all.size, {0, 0}, halfway, all.pitch, all.size, all.weights,
                                    blur_taps, blur_taps / 2, NPP_BORDER_REPLICATE, all.stream);
    return nppiFilterColumnBorder_32f_C1R_Ctx(halfway, all.pitch, all.size, {0, 0}, all.out, all.pitch, all.size,
                                              all.weights, blur_taps, blur_taps / 2, NPP_BORDER_REPLICATE, all.stream);
  };
  cases["gaussian_blur"] = on_device<float>(blur_in_turn, blur_weights());
  return cases;
}

}  // namespace perf
