#include <volley/detail/algorithm/mixed.hpp>
#include <volley/detail/algorithm/on_first.hpp>
#include <volley/detail/primitive/sizes.hpp>
#include <volley/detail/primitive/sort.hpp>

// Merges and set operations whose two inputs differ in type.
namespace volley::detail {
namespace {

term is_second(const term& tagged) { return member(tagged, 1); }
term side_of(const term& tagged, std::size_t side) { return member(member(tagged, 0), side); }

}  // namespace

two_inputs tagged_inputs(const sequence& first, const sequence& second, std::array<binary, 4> orders) {
  const type& left = first.element();
  const type& right = second.element();
  const type& tagged = pair_type(pair_type(left, right), bool_type());
  const auto as_first = [&right](const term& value) {
    return pair_of(pair_of(value, zero_of(right)), literal(bool_type(), 0));
  };
  const auto as_second = [&left](const term& value) {
    return pair_of(pair_of(zero_of(left), value), literal(bool_type(), 1));
  };
  const auto less = [orders = std::move(orders)](const term& one, const term& other) {
    const auto as = [&](std::size_t side, std::size_t other_side) {
      return orders.at(2 * side + other_side)(side_of(one, side), side_of(other, other_side));
    };
    return choose(is_second(one), choose(is_second(other), as(1, 1), as(1, 0)),
                  choose(is_second(other), as(0, 1), as(0, 0)));
  };
  return {transformed(first, tagged, as_first), transformed(second, tagged, as_second), less, true};
}

sequence two_inputs::into(const sequence& out) const {
  if (!is_tagged) return out;
  return transforming(out, first.element(), [&to = out.element()](const term& tagged) {
    return choose(is_second(tagged), convert(to, side_of(tagged, 1)), convert(to, side_of(tagged, 0)));
  });
}

count merge_by_key(call& self, const two_inputs& keys, const sequence& first_values, const sequence& second_values,
                   const sequence& keys_out, const sequence& values_out) {
  const type& value =
      &first_values.element() == &second_values.element() ? first_values.element() : values_out.element();
  const auto records = [&](const sequence& side, const sequence& values) {
    const sequence fitted = fit(self, values, side.size(), fault::input_too_short);
    return paired(as_long_as(self, side, fitted), converted(fitted, value));
  };
  const sequence first = records(keys.first, first_values);
  const sequence second = records(keys.second, second_values);
  return merge(self, first, second, paired(keys.into(keys_out), values_out), on_first(keys.less));
}

}  // namespace volley::detail
