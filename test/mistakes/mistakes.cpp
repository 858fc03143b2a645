// Common mistakes, each beside its mend. With none of the macros defined, this compiles.
#include <volley/volley.hpp>

namespace vl = volley;

struct sample {
  float value;
};
#ifndef UNDESCRIBED_STRUCT
BOOST_DESCRIBE_STRUCT(sample, (), (value))
#endif

float mistakes(vl::vector<float>& v, const vl::command_queue& q) {
  const vl::vector<sample> samples(8, q);

#if defined(HOST_LAMBDA)
  vl::transform(v.begin(), v.end(), v.begin(), [](float x) { return x < 0 ? 0 : x; }, q);
#elif defined(TRACED_IF)
  const auto positive_part = [](auto x) {
    if (x < 0) return x * 0;
    return x;
  };
  vl::transform(v.begin(), v.end(), v.begin(), positive_part, q);
#else
  vl::transform(v.begin(), v.end(), v.begin(), [](auto x) { return vl::if_else(x < 0, 0, x); }, q);
#endif

#ifdef HUGE_ELEMENT
  const vl::vector<std::array<float, 16385>> rows(2, vl::uninitialized, q);
#else
  const vl::vector<std::array<float, 16384>> rows(2, vl::uninitialized, q);
#endif

#ifdef DEREFERENCE
  const float first = *v.begin();
#else
  const float first = *vl::read(v.begin()).get();
#endif

  std::vector<float> host(v.size());
#if defined(FUNCTION_AS_INIT)
  vl::reduce(v, vl::max);
#elif defined(INSERTER)
  vl::copy(v.begin(), v.end(), std::back_inserter(host));
#elif defined(THRUST_ORDER)
  vl::reduce_by_key(v, v, v, v, std::equal_to<>{}, std::plus<>{});
#else
  vl::reduce(v, first, vl::max);
  vl::copy(v.begin(), v.end(), host.begin());
  vl::reduce_by_key(v, v, v, v, std::plus<>{}, std::equal_to<>{});
#endif

#ifdef REDUCE_TO_POINTER
  float sum = 0;
  vl::reduce(v.begin(), v.end(), &sum, q);
#else
  const float sum = *vl::reduce(v.begin(), v.end(), q).get();
#endif
  return first / sum;
}
