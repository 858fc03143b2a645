// Volley's cases. This list decides which ones run, and in what order.
#include "device.hpp"
#include "volley_cases.hpp"

namespace perf {
namespace {

using on_volley::queue;

/// The driver's own copy, against which the plots measure the primitives.
void device_copy(trial& t) {
  const volley::vector<std::uint32_t> in(
      volley::views::transform(volley::views::iota(0U, static_cast<std::uint32_t>(t.size())), random_key{}), queue());
  const volley::vector<std::uint32_t> out(t.size(), queue());
  queue().finish();
  t.time([&] {
    const cl_int status = clEnqueueCopyBuffer(queue().native(), in.native(), out.native(), 0, 0,
                                              t.size() * sizeof(std::uint32_t), 0, nullptr, nullptr);
    if (status != CL_SUCCESS || clFinish(queue().native()) != CL_SUCCESS) t.fail("the driver refused the copy");
  });
  if (volley::transform_reduce(in, out, 0U, std::bit_or<>{}, std::bit_xor<>{}).get() != 0U) t.fail("the copy differs");
}

}  // namespace

cl_device_id opencl_device() { return queue().device().native(); }

bool opencl_device_is_gpu() { return queue().device().is_gpu(); }

peer volley_peer() {
  std::vector<benchmark_case> cases = the_nine<on_volley::cases>();
  cases.push_back({"device_copy", device_copy, {24, 28}});
  return on_volley::make_peer(std::move(cases));
}

}  // namespace perf
