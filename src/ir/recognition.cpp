#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "ir/frozen.hpp"
#include "ir/recognition.hpp"
#include "ir/rewrite.hpp"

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

bool is_operator(const node& at, std::string_view symbol) {
  return (at.kind == op::infix || at.kind == op::prefix) && at.text == symbol;
}

/// Takes apart the comparison of two elements.
class key_finder {
 public:
  key_finder(const binary& less, const type& element, std::size_t most_bytes)
      : left_(parameter(element)), right_(parameter(element)), most_bytes_(most_bytes) {
    if (!add(*less(left_, right_), found)) found.clear();
  }

  std::vector<sort_key> found;

 private:
  bool add(const node& test, std::vector<sort_key>& keys) {
    if (test.kind == op::literal) return test.number == 0;
    if (is_operator(test, "|")) return add_lexicographic(*test.operands[0], *test.operands[1], keys);
    const bool rises =
        is_operator(test, "<") || (test.kind == op::builtin && std::string_view(test.text) == "vl_float_less");
    if (!rises && !is_operator(test, ">")) return false;

    const term &lesser = test.operands[rises ? 0 : 1], &greater = test.operands[rises ? 1 : 0];
    const bool ascends = are_twins(lesser, greater);
    if (!lesser->of->is_scalar() || (!ascends && !are_twins(greater, lesser))) return false;
    const term key(before_widening((ascends ? lesser : greater).get()));
    const bool is_member = key->kind == op::member && key->operands[0] == left_;
    keys.push_back({key->of, function_of(left_, key), ascends ? direction::ascending : direction::descending,
                    is_member ? std::optional(key->number) : std::nullopt});
    std::size_t bytes = 0;
    for (const sort_key& each : keys) bytes += each.of->size;
    return bytes <= most_bytes_;
  }

  /// What `ordered` makes of an aggregate: `first | (!reverse_of_first & rest)`.
  bool add_lexicographic(const node& first, const node& tie, std::vector<sort_key>& keys) {
    if (!is_operator(tie, "&") || !is_operator(*tie.operands[0], "!")) return false;
    rewriter exchange;
    exchange.replace(left_, right_).replace(right_, left_);
    return add(first, keys) && same_value(*exchange(term(&first)), *tie.operands[0]->operands[0]) &&
           add(*tie.operands[1], keys);
  }

  /// Whether these are one function of the left element and of the right.
  [[nodiscard]] bool are_twins(const term& of_left, const term& of_right) const {
    return !contains(*of_left, [&](const node& at) { return &at == right_.get(); }) &&
           same_value(*rewriter().replace(left_, right_)(of_left), *of_right);
  }

  term left_;
  term right_;
  std::size_t most_bytes_;
};

}  // namespace

std::string_view operation_of(const binary& combine, const type& element) { return recognise(combine, element).text; }

std::vector<sort_key> keys_of(const binary& less, const type& element, std::size_t most_bytes) {
  return key_finder(less, element, most_bytes).found;
}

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
