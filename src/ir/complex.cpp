#include "ir/complex.hpp"

#include <array>

#include "ir/node.hpp"

namespace volley::detail {

namespace {

term plus(const term& left, const term& right) { return operate(*left->of, "+", left, right); }
term minus(const term& left, const term& right) { return operate(*left->of, "-", left, right); }
term times(const term& left, const term& right) { return operate(*left->of, "*", left, right); }
term over(const term& left, const term& right) { return operate(*left->of, "/", left, right); }
term magnitude(const term& value) { return builtin(*value->of, "fabs", {value}); }

/// Whether an imaginary part is the zero that a real number gets. Multiplying by it would turn infinity into NaN.
bool is_absent(const term& part) { return part->kind == op::literal && part->number == 0; }

}  // namespace

term complex_arithmetic(const char* symbol, const term& left, const term& right) {
  const auto number = [&](const term& x, const term& y) { return compose(*left->of, std::array{x, y}); };
  const auto apply = [&](const term& x, const term& y) { return operate(*x->of, symbol, x, y); };
  const term a = member(left, 0);
  const term b = member(left, 1);
  const term c = member(right, 0);
  const term d = member(right, 1);
  if (*symbol == '+' || *symbol == '-') return number(apply(a, c), apply(b, d));
  if (is_absent(d)) return number(apply(a, c), apply(b, c));
  if (*symbol == '*') {
    return is_absent(b) ? number(times(a, c), times(a, d))
                        : number(minus(times(a, c), times(b, d)), plus(times(a, d), times(b, c)));
  }
  // Smith's division: it scales by the divisor's larger part, since squaring that could overflow.
  const term steep = operate(bool_type(), "<", magnitude(c), magnitude(d));
  const term large = choose(steep, d, c);
  const term small = choose(steep, c, d);
  const term ratio = over(small, large);
  const term scale = plus(large, times(small, ratio));
  return number(over(choose(steep, plus(times(a, ratio), b), plus(a, times(b, ratio))), scale),
                over(choose(steep, minus(times(b, ratio), a), minus(b, times(a, ratio))), scale));
}

term complex_arithmetic(const char* symbol, const term& operand) {
  const type& part = *operand->of->fields[0].of;
  return compose(*operand->of,
                 std::array{operate(part, symbol, member(operand, 0)), operate(part, symbol, member(operand, 1))});
}

}  // namespace volley::detail
