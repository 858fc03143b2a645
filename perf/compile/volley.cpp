#include <volley/volley.hpp>

namespace vl = volley;

float three_algorithms(vl::vector<float>& v, vl::command_queue& q) {
  vl::transform(v.begin(), v.end(), v.begin(), vl::_1 * 2.0F, q);
  vl::sort(v.begin(), v.end(), q);
  return vl::reduce(v.begin(), v.end(), q).get().value();
}
