#pragma once

#include <functional>
#include <utility>

#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/reduce.hpp>
#include <volley/detail/primitive/scan.hpp>
#include <volley/detail/primitive/select.hpp>
#include <volley/detail/primitive/sizes.hpp>
#include <volley/detail/primitive/sort.hpp>
#include <volley/range/views.hpp>

// The typed pieces from which the algorithms' bodies are put together.
namespace volley::detail {

/// Two inputs side by side, as pairs. The call fails if the second is shorter than the first.
template <class First, class Second>
auto zip_inputs(call& self, const First& first, const Second& second) {
  const sequence fitted = fit(self, second, first.size(), fault::input_too_short);
  return lazy_slice<const std::pair<value_t<First>, value_t<Second>>>{paired(as_long_as(self, first, fitted), fitted)};
}

/// `function` of the two inputs' elements at each position.
template <class First, class Second, class F = std::multiplies<>>
auto combined(call& self, const First& first, const Second& second, const F& function = {}) {
  return zip_inputs(self, first, second).applied(unpacking{function});
}

/// The first `size` elements. The call fails if there are fewer.
template <class In>
In first_of(call& self, const In& in, const count& size) {
  return in.with(fit(self, in, size, fault::input_too_short));
}

/// The position of a `middle`, whose body got `head`. The call fails if it lies past the end.
inline count middle_of(call& self, const sequence& whole, const sequence& head) {
  if (head.size().low() > whole.size().high() && !self.failed())
    self.fail({errc::invalid_argument, "the middle lies after the end of the range"});
  return fit(self, whole, head.size(), fault::input_too_short).size();
}

template <class Indices>
const sequence& as_indices(const Indices& indices) {
  static_assert(std::is_integral_v<value_t<Indices>>, "the indices must be integers");
  return indices;
}

template <class In, class Init = sum_t<value_t<In>>, class Op = std::plus<>>
auto fold(call& self, const In& in, const Init& init = {}, const Op& op = {}) {
  static_assert(!position_like<Init>,
                "the result is the returned future: write `auto sum = vl::reduce(first, last, q)`, then `sum.get()`");
  using accumulator = value_of_t<std::conditional_t<position_like<Init>, int, Init>>;
  return typed<accumulator>(reduce(self, in, value_term(init), trace_binary<accumulator, accumulator>(op)));
}

/// In the type of `init` if there is one.
template <class In, class Op = std::plus<>, class... Init>
scan_job inclusive(const In& in, const sequence& out, const Op& op = {}, const Init&... init) {
  using accumulator = std::tuple_element_t<0, std::tuple<value_of_t<Init>..., sum_t<value_t<In>>>>;
  return {converted(in, type_of<accumulator>()), out, trace_binary<accumulator, accumulator>(op), value_term(init)...};
}

template <class In, class Init = sum_t<value_t<In>>, class Op = std::plus<>>
scan_job exclusive(const In& in, const sequence& out, const Init& init = {}, const Op& op = {}) {
  scan_job job = inclusive(in, out, op, init);
  job.exclusive = true;
  return job;
}

inline count count_true(call& self, const sequence& flags) {
  const auto add = [](const term& left, const term& right) { return operate(index_type(), "+", left, right); };
  return {reduce(self, flags, literal(index_type(), 0), add), 0, flags.size().high()};
}

}  // namespace volley::detail
