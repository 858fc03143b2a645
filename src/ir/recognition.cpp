#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "ir/node.hpp"

namespace volley::detail {

namespace {

/// A function of two arguments that is a single operation on them.
struct single_operation {
  std::string_view text;
  bool swapped = false;

  [[nodiscard]] bool is_one_of(std::initializer_list<std::string_view> names) const {
    return std::ranges::find(names, text) != names.end();
  }
};

/// Looks through the conversions that keep both order and low bits, such as C++'s promotion to `int`.
const node* before_widening(const node* value) {
  while (value->kind == op::convert) {
    const type& from = *value->operands[0]->of;
    const type& to = *value->of;
    const bool integers = from.kind != type_kind::floating && to.kind == type_kind::signed_integer;
    if (to.size <= from.size || (!integers && to.kind != from.kind)) break;
    value = value->operands[0].get();
  }
  return value;
}

single_operation recognise(const term& traced, const term& left, const term& right) {
  const type& element = *left->of;
  if (!element.is_scalar() && element.kind != type_kind::vector) return {};
  const node* root = traced.get();
  if (root->kind == op::convert && root->of == &element && element.is_integer()) root = root->operands[0].get();
  if ((root->kind != op::infix && root->kind != op::builtin) || root->operands.size() != 2) return {};
  const node* first = before_widening(root->operands[0].get());
  const node* second = before_widening(root->operands[1].get());
  if (first == left.get() && second == right.get()) return {root->text, false};
  if (first == right.get() && second == left.get()) return {root->text, true};
  return {};
}

single_operation recognise(const binary& function, const type& element) {
  const term left = parameter(element);
  const term right = parameter(element);
  return recognise(function(left, right), left, right);
}

bool commutes(const single_operation& found) {
  // Not `vl_float_min` or `vl_float_max`: they give the first of -0 and +0, or of two NaNs.
  return found.is_one_of({"+", "*", "&", "|", "^", "min", "max", "fmin", "fmax"});
}

}  // namespace

direction direction_of(const binary& less, const type& element) {
  const single_operation found = recognise(less, element);
  if (!element.is_scalar() || !found.is_one_of({"<", ">", "vl_float_less"})) return direction::unknown;
  return (found.text == ">") == found.swapped ? direction::ascending : direction::descending;
}

bool is_comparison(const binary& combine, const type& element) {
  term result = combine(parameter(element), parameter(element));
  while (result->kind == op::convert) result = result->operands[0];
  const std::string_view symbol = result->text;
  return result->kind == op::infix &&
         (symbol == "==" || symbol == "<" || symbol == ">" || symbol == "<=" || symbol == ">=");
}

bool is_commutative(const binary& combine, const type& element) { return commutes(recognise(combine, element)); }

term neutral_value(const binary& combine, const term& init) {
  const type& element = type_of(init);
  const single_operation found = recognise(combine, element);
  const type& lane = element.kind == type_kind::vector ? *element.lane : element;
  // Only -0 leaves the sign of every sum as it is.
  if (found.is_one_of({"+", "^"})) return convert(element, operate(lane, "-", literal(lane, 0)));
  if (found.is_one_of({"*"})) return convert(element, literal(lane, 1));
  return found.is_one_of({"&", "|", "min", "max", "fmin", "fmax", "vl_float_min", "vl_float_max"}) ? init : nullptr;
}

bool is_exact(const binary& combine, const type& element) {
  return !element.holds_floats() && is_commutative(combine, element);
}

}  // namespace volley::detail
