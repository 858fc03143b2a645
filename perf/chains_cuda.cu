// The same loops in CUDA graphs. A graph holds all turns, which is the fastest form.
#include <cublas_v2.h>
#include <cusparse.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_transform.cuh>

#include "chain_peers.hpp"

namespace perf {
namespace {

template <class T>
T* raw(thrust::device_vector<T>& v) {
  return v.data().get();
}

/// A failure leaves the data as `restore` made it, which the comparison then shows.
double time_graph(cudaStream_t stream, int turns, const std::function<void(int turn)>& enqueue,
                  const std::function<void()>& restore) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  for (int turn = 0; turn < turns; ++turn) enqueue(turn);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&runnable, graph);
  const double seconds = seconds_for_each(
      turns, [&] { cudaGraphLaunch(runnable, stream), cudaStreamSynchronize(stream); },
      [&] { restore(), cudaDeviceSynchronize(); });
  cudaGraphExecDestroy(runnable);
  cudaGraphDestroy(graph);
  return seconds;
}

cudaStream_t own_stream() {
  static cudaStream_t stream = nullptr;
  if (stream == nullptr) cudaStreamCreate(&stream);
  return stream;
}

struct product_at {
  const float *x, *y;
  __host__ __device__ float operator()(int i) const { return x[i] * y[i]; }
};

struct updated {
  const float* dot;
  __device__ float operator()(float x, float y) const { return x / *dot + y / 2; }
};

/// Leaves the quotient and its negative.
__global__ void divide(const double* above, const double* below, double* quotients) {
  quotients[0] = *above / *below;
  quotients[1] = -quotients[0];
}

struct is_odd {
  __host__ __device__ bool operator()(unsigned key) const { return key % 2 != 0; }
};

struct dividing {
  unsigned total;
  __host__ __device__ unsigned operator()(unsigned count) const { return total / count; }
};

}  // namespace

bool has_cuda() {
  int devices = 0;
  return cudaGetDeviceCount(&devices) == cudaSuccess && devices > 0;
}

timed_value graph_dot_and_update(std::size_t size, int turns) {
  const int n = static_cast<int>(size);
  thrust::device_vector<float> x(size, 1), y(size), dot(1);
  const auto products = thrust::make_transform_iterator(thrust::counting_iterator<int>(0), product_at{raw(x), raw(y)});
  std::size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, products, raw(dot), n);
  thrust::device_vector<char> scratch(bytes);
  const auto turn = [&](int) {
    cub::DeviceReduce::Sum(raw(scratch), bytes, products, raw(dot), n, own_stream());
    cub::DeviceTransform::Transform(cuda::std::make_tuple(raw(x), raw(y)), raw(y), n, updated{raw(dot)}, own_stream());
  };
  turn(0);
  const double seconds = time_graph(own_stream(), turns, turn, [&] { y = x; });
  return {seconds, y.back()};
}

timed_value graph_conjugate_gradient(const sparse_matrix& a, const std::vector<double>& b, int turns) {
  const int n = static_cast<int>(a.rows());
  thrust::device_vector<int> starts(a.starts), columns(a.columns);
  thrust::device_vector<double> values(a.values), right(b), x(n), r(b), p(b), w(n),
      scalars(std::vector{0.0, 0.0, 0.0, 0.0, 0.0, 1.0});
  double *const squares = raw(scalars), *const pw = squares + 2, *const factors = squares + 3, *const one = squares + 5;
  cublasHandle_t blas = nullptr;
  cusparseHandle_t sparse = nullptr;
  cublasCreate(&blas);
  cusparseCreate(&sparse);
  cublasSetStream(blas, own_stream());
  cusparseSetStream(sparse, own_stream());
  thrust::device_vector<char> workspace(32 << 20);
  cublasSetWorkspace(blas, raw(workspace), workspace.size());
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);

  cusparseSpMatDescr_t matrix = nullptr;
  cusparseDnVecDescr_t in = nullptr, out = nullptr;
  cusparseCreateCsr(&matrix, n, n, a.starts.back(), raw(starts), raw(columns), raw(values), CUSPARSE_INDEX_32I,
                    CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F);
  cusparseCreateDnVec(&in, n, raw(p), CUDA_R_64F);
  cusparseCreateDnVec(&out, n, raw(w), CUDA_R_64F);
  const double unit = 1, zero = 0;
  const auto multiply = [&](auto function, auto last) {
    function(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &unit, matrix, in, &zero, out, CUDA_R_64F,
             CUSPARSE_SPMV_ALG_DEFAULT, last);
  };
  std::size_t bytes = 0;
  multiply(cusparseSpMV_bufferSize, &bytes);
  thrust::device_vector<char> scratch(bytes);
  multiply(cusparseSpMV_preprocess, raw(scratch));

  const auto step = [&](int turn) {
    double *const rr = squares + turn % 2, *const next = squares + 1 - turn % 2;
    multiply(cusparseSpMV, raw(scratch));
    cublasDdot(blas, n, raw(p), 1, raw(w), 1, pw);
    divide<<<1, 1, 0, own_stream()>>>(rr, pw, factors);
    cublasDaxpy(blas, n, factors, raw(p), 1, raw(x), 1);
    cublasDaxpy(blas, n, factors + 1, raw(w), 1, raw(r), 1);
    cublasDdot(blas, n, raw(r), 1, raw(r), 1, next);
    divide<<<1, 1, 0, own_stream()>>>(next, rr, factors);
    cublasDgeam(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, 1, factors, raw(p), n, one, raw(r), n, raw(p), n);
  };
  step(0);
  const double seconds = time_graph(own_stream(), turns, step, [&] {
    p = r = right;
    cublasDdot(blas, n, raw(r), 1, raw(r), 1, squares);
  });
  cusparseDestroy(sparse);
  cublasDestroy(blas);
  return {seconds, scalars[turns % 2]};
}

timed_value thrust_counting(const std::vector<unsigned>& keys) {
  thrust::device_vector<unsigned> in(keys), kept(keys.size()), distinct(keys.size()), counts(keys.size());
  auto counts_end = counts.begin();
  const double seconds = seconds_for_each(1, [&] {
    const auto end = thrust::copy_if(in.begin(), in.end(), kept.begin(), is_odd{});
    thrust::sort(kept.begin(), end);
    counts_end = thrust::reduce_by_key(kept.begin(), end, thrust::constant_iterator<unsigned>(1), distinct.begin(),
                                       counts.begin())
                     .second;
    thrust::transform(counts.begin(), counts_end, counts.begin(), dividing{thrust::reduce(counts.begin(), counts_end)});
  });
  return {seconds, thrust::reduce(counts.begin(), counts_end, 0.0)};
}

}  // namespace perf
