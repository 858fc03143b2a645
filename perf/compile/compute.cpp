#define CL_TARGET_OPENCL_VERSION 120
#include <boost/compute.hpp>

namespace compute = boost::compute;

float three_algorithms(compute::vector<float>& v, compute::command_queue& q) {
  compute::transform(v.begin(), v.end(), v.begin(), compute::lambda::_1 * 2.0F, q);
  compute::sort(v.begin(), v.end(), q);
  float sum = 0;
  compute::reduce(v.begin(), v.end(), &sum, q);
  return sum;
}
