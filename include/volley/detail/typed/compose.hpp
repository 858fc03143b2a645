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

/// `function` of each element.
template <class In, class F>
auto applied(const In& in, const F& function) {
  using result = traced_result_t<F, value_t<In>>;
  return lazy_slice<const result>{transformed(in, type_of<result>(), trace_unary<result, value_t<In>>(function))};
}

/// Whether `pred` holds for each element.
template <class In, class F>
sequence tested(const In& in, const F& pred) {
  return transformed(in, bool_type(), trace_unary<bool, value_t<In>>(pred));
}

/// Each element beside whether `pred` holds for it, as `select` takes them.
template <class In, class F>
sequence flagged(const In& in, const F& pred) {
  return with_flags(in, trace_unary<bool, value_t<In>>(pred));
}

/// A comparator or an equivalence between the elements of `In`.
template <class In, class F>
binary relation(const F& function) {
  return trace_binary<bool, value_t<In>>(function);
}

/// Two inputs side by side, as pairs. The call fails if the second is shorter than the first.
template <class First, class Second>
auto zip_inputs(call& self, const First& first, const Second& second) {
  const sequence fitted = fit(self, second, first.size(), fault::input_too_short);
  return lazy_slice<const std::pair<value_t<First>, value_t<Second>>>{paired(as_long_as(self, first, fitted), fitted)};
}

template <class Init, class Op>
auto fold(call& self, const sequence& in, const Init& init, const Op& op) {
  static_assert(!position_like<Init>,
                "the result is the returned future: write `auto sum = vl::reduce(first, last, q)`, then `sum.get()`");
  using accumulator = value_of_t<std::conditional_t<position_like<Init>, int, Init>>;
  return typed<accumulator>(reduce(self, in, value_term(init), trace_binary<accumulator, accumulator>(op)));
}

/// An inclusive scan, in the type of `init` if there is one.
template <class In, class Op, class... Init>
scan_job scan_of(const In& in, const sequence& out, const Op& op, const Init&... init) {
  using accumulator = std::tuple_element_t<0, std::tuple<value_of_t<Init>..., value_t<In>>>;
  return {converted(in, type_of<accumulator>()), out, trace_binary<accumulator, accumulator>(op), value_term(init)...};
}

inline count count_true(call& self, const sequence& flags) {
  const auto add = [](const term& left, const term& right) { return operate(index_type(), "+", left, right); };
  return {reduce(self, flags, literal(index_type(), 0), add), 0, flags.size().high()};
}

}  // namespace volley::detail
