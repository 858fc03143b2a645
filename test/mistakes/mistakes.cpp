// Common mistakes, each beside its mend. With none of the macros defined, this compiles.
#include <cmath>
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

  vl::transform(vl::views::constant(vl::float2{}, 1), v, [&v, values = v.view()](auto p) {
#if defined(DOT)
    return p.x;
#elif defined(STD_MATHEMATICS)
    return std::sqrt(p[0]);
#elif defined(HOST_SUM)
    float sum = 0;
    sum += p[0];
    return sum;
#elif defined(INDEXED_VECTOR)
    return v[vl::cast<int>(p[0])];
#elif defined(BODY_WITH_VALUE)
    vl::if_(p[0] > 0, [&] { return p[1]; });
    return p[0];
#else
    vl::expr<float> sum = static_cast<float>(v.size());
    vl::if_(p[0] > 0, [&] { sum += vl::sqrt(vl::get<0>(p)); });
    return sum + values[0];
#endif
  });

#if defined(CAPTURED_VECTOR)
  vl::transform(v, v, [=](auto x) { return x * v.view()[0]; });
#elif defined(SORTED_FILTER)
  vl::sort(v | vl::views::filter(vl::_1 > 0));
#endif

#if defined(HALF_VECTOR)
  const vl::vector<vl::vec<vl::half, 4>> colours(2, q);
#elif defined(HALF_ATOMIC)
  vl::vector<vl::half> sums(1, q);
  vl::for_each(v, [to = sums.view()](auto x) { vl::atomic_add(to[0], x); });
#elif defined(HALF_DISTRIBUTION)
  const vl::normal_distribution<vl::half> noise;
#elif defined(HALF_IN_OPENCL_C)
  VOLLEY_FUNCTION(float, twice, (vl::half x), { return 2 * x; });
#else
  const vl::vector<std::array<vl::half, 4>> colours(2, q);
#endif

#ifdef REDUCE_TO_POINTER
  float sum = 0;
  vl::reduce(v.begin(), v.end(), &sum, q);
#else
  const float sum = *vl::reduce(v.begin(), v.end(), q).get();
#endif
  return first / sum;
}
