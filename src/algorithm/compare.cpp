#include <utility>

#include <volley/detail/algorithm/compare.hpp>

#include "ir/indices.hpp"

// The algorithms that are one search for a position.
namespace volley::detail {

count find_first(call& self, const sequence& flags) {
  return {find(self, flags, std::identity()), 0, flags.size().high()};
}

term has_true(call& self, const sequence& flags, bool wanted) {
  // An argument, so that both questions share a kernel.
  const term answer = constant(bool_type(), &wanted);
  return find(self, flags, [&](const term& hit) { return equals(ordered(hit, flags.size().as_term()), answer); });
}

sequence compared(const sequence& first, const sequence& second, const binary& test) {
  return transformed(paired(first, second), bool_type(),
                     [test](const term& both) { return test(member(both, 0), member(both, 1)); });
}

sequence compared_with_next(const sequence& in, const binary& test) {
  const count pairs = in.size() - 1;
  return compared(in.first(pairs), in.slice(1, pairs), test);
}

unary negated(unary test) {
  return [test = std::move(test)](const term& only) { return is_not(test(only)); };
}

binary negated(binary test) {
  return [test = std::move(test)](const term& left, const term& right) { return is_not(test(left, right)); };
}

binary exchanged(binary test) {
  return [test = std::move(test)](const term& earlier, const term& later) { return test(later, earlier); };
}

count adjacent_find(call& self, const sequence& in, const binary& same) {
  const term size = in.size().as_term();
  const auto or_end = [&](const term& hit) { return choose(ordered(index_after(hit), size), hit, size); };
  return {find(self, compared_with_next(in, same), or_end), 0, in.size().high()};
}

count sorted_until(call& self, const sequence& in, const binary& less) {
  const auto later_one = [&](const term& hit) { return minimum(index_after(hit), in.size().as_term()); };
  return {find(self, compared_with_next(in, exchanged(less)), later_one), 0, in.size().high()};
}

term is_partitioned(call& self, const sequence& flags) {
  return has_true(self, compared_with_next(flags, ordered), false);
}

term equal(call& self, const sequence& first, const sequence& second, const binary& same) {
  const bool may_be_as_long = first.size().low() <= second.size().high() && second.size().low() <= first.size().high();
  const sequence differences = compared(first, second, negated(same));
  return find(self, may_be_as_long ? differences : differences.first(0), [&](const term& hit) {
    return operate(bool_type(), "&", equals(hit, first.size().as_term()), equals(hit, second.size().as_term()));
  });
}

term lexicographical_compare(call& self, const sequence& first, const sequence& second, const binary& less,
                             const binary& less_back) {
  const sequence differences = compared(first, second, [&](const term& left, const term& right) {
    return operate(bool_type(), "|", less(left, right), less_back(right, left));
  });
  return find(self, differences, [&](const term& hit) {
    return choose(ordered(hit, differences.size().as_term()), less(first.load(hit), second.load(hit)),
                  ordered(hit, second.size().as_term()));
  });
}

count search_run(call& self, const sequence& flags, const count& length) {
  const auto is_set = [](const term& flag, const term& /*wanted*/) { return flag; };
  return search(self, {flags, repeated(literal(bool_type(), 1), length), is_set, matching::run});
}

count partition_point(call& self, const sequence& flags) {
  return bisect(self, flags, literal(bool_type(), 1), [](const term& flag, const term& /*value*/) { return flag; });
}

}  // namespace volley::detail
