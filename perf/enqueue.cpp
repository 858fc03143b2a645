// The host's time to enqueue a warm transform, beside a bare launch of the same kernel on the same queue.
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <vector>
#include <volley/volley.hpp>

#include "harness.hpp"

namespace {

namespace vl = volley;
using perf::median;

constexpr std::size_t size = 1024;
/// Few enough that no driver pushes back.
constexpr int calls = 100;

double microseconds_for_each(const vl::command_queue& queue, const auto& enqueue) {
  queue.finish();
  const auto start = std::chrono::steady_clock::now();
  for (int call = 0; call < calls; ++call) enqueue();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / calls;
}

}  // namespace

int main() {
  const vl::command_queue queue = vl::default_queue();
  const vl::vector<std::uint32_t> in(size, 2U, queue);
  vl::vector<std::uint32_t> ours(size, queue);
  const vl::vector<std::uint32_t> theirs(size, queue);
  if (theirs.error()) {
    std::fprintf(stderr, "%s\n", theirs.error().message().c_str());
    return 1;
  }

  const char* source =
      "kernel void bare(global uint* in, global uint* out, uint a, uint b) { out[get_global_id(0)] = "
      "in[get_global_id(0)] * a + b; }";
  cl_program program = clCreateProgramWithSource(queue.context().native(), 1, &source, nullptr, nullptr);
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  cl_kernel kernel = clCreateKernel(program, "bare", nullptr);
  const auto launch = [&, from = in.native(), to = theirs.native(), factor = 3U, term = 1U](bool with_event) {
    clSetKernelArg(kernel, 0, sizeof(cl_mem), static_cast<const void*>(&from));
    clSetKernelArg(kernel, 1, sizeof(cl_mem), static_cast<const void*>(&to));
    clSetKernelArg(kernel, 2, sizeof factor, &factor);
    clSetKernelArg(kernel, 3, sizeof term, &term);
    cl_event done = nullptr;
    clEnqueueNDRangeKernel(queue.native(), kernel, 1, nullptr, &size, nullptr, 0, nullptr,
                           with_event ? &done : nullptr);
    clFlush(queue.native());
    if (with_event) clReleaseEvent(done);
  };

  std::vector<double> bare;
  std::vector<double> with_event;
  std::vector<double> volley;
  for (int round = 0; round < 51; ++round) {
    bare.push_back(microseconds_for_each(queue, [&] { launch(false); }));
    with_event.push_back(microseconds_for_each(queue, [&] { launch(true); }));
    volley.push_back(microseconds_for_each(queue, [&] { vl::transform(in, ours, vl::_1 * 3U + 1U, queue); }));
  }
  const std::vector<std::uint32_t> expected(size, 7);
  const bool is_right = queue.finish() && vl::to_host(ours).get() == expected && vl::to_host(theirs).get() == expected;
  std::printf("%s\nMedian microseconds of host time for each call%s\n", queue.device().name().c_str(),
              is_right ? "" : " (WRONG RESULT)");
  std::printf("bare launch and flush %.2f\nthe same with an event %.2f\nvl::transform %.2f\n", median(bare),
              median(with_event), median(volley));
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  return is_right ? 0 : 1;
}
