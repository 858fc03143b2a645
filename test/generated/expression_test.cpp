// Random expressions, traced and in plain C++. Each seed is one kernel that computes many of them for many rows.
#include <bit>
#include <bitset>
#include <boost/mp11.hpp>
#include <cmath>
#include <limits>

#include "generated/seeds.hpp"
#include "support/support.hpp"

// Mixing types is the point here.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wbool-operation"
#pragma GCC diagnostic ignored "-Wint-in-bool-context"

namespace volley::test {
namespace {

namespace mp = boost::mp11;

constexpr std::size_t rows = 64;
constexpr std::size_t per_kernel = 128;

using numbers = std::tuple<bool, std::int8_t, std::uint16_t, int, unsigned, std::int64_t, std::uint64_t, float, double>;
constexpr std::array number_names{"bool", "int8", "uint16", "int", "unsigned", "int64", "uint64", "float", "double"};
using plain_number = mp::mp_rename<numbers, std::variant>;
using traced_number = mp::mp_transform<expr, plain_number>;

/// Holds every integer and every `double` exactly.
using exact = long double;

template <class T>
bool holds(exact value) {
  return value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max();
}

/// Whether C++ defines a sum, difference or product whose true value is `value`.
template <class T>
bool is_defined(exact value) {
  return !std::is_integral_v<T> || std::is_unsigned_v<T> || holds<T>(value);
}

template <class T>
bool is_divisible(T x, T y) {
  return !std::is_integral_v<T> || (y != 0 && is_defined<T>(exact(x) / y));
}

template <class To, class From>
bool is_convertible(From x) {
  if (std::is_integral_v<From> || std::is_same_v<To, bool>) return true;
  return holds<To>(std::trunc(exact(x))) || (std::is_floating_point_v<To> && !std::isfinite(exact(x)));
}

template <class T>
bool is_shift(T distance, std::size_t bytes) {
  return exact(distance) >= 0 && exact(distance) < 8 * bytes;
}

template <class To, class From>
auto converted(const From& x, const To& /*like*/) {
  return static_cast<To>(x);
}

template <class C, class A, class B>
auto chosen(const C& condition, const A& x, const B& y) {
  if constexpr (std::is_arithmetic_v<C>) {
    return condition ? x : y;
  } else {
    return if_else(condition, x, y);
  }
}

enum class takes : std::uint8_t { numbers, integers };

/// An operator: one spelling for plain and traced operands, and whether C++ defines it. `T` is the type of `x + y`.
#define OPERATOR(name, domain, value, ...)                                     \
  struct name {                                                                \
    static constexpr const char* text = #value;                                \
    static constexpr takes operands = takes::domain;                           \
    template <class A, class B>                                                \
    static auto of([[maybe_unused]] const A& x, [[maybe_unused]] const B& y) { \
      return value;                                                            \
    }                                                                          \
    template <class A, class B, class T = decltype(A{} + B{})>                 \
    static bool defines([[maybe_unused]] A x, [[maybe_unused]] B y) {          \
      return __VA_ARGS__;                                                      \
    }                                                                          \
  }

// NOLINTBEGIN(bugprone-*)
OPERATOR(sum, numbers, (x + y), is_defined<T>(exact(T(x)) + T(y)));
OPERATOR(difference, numbers, (x - y), is_defined<T>(exact(T(x)) - T(y)));
OPERATOR(product, numbers, (x * y), is_defined<T>(exact(T(x)) * T(y)));
OPERATOR(quotient, numbers, (x / y), is_divisible<T>(x, y));
OPERATOR(below, numbers, (x < y), true);
OPERATOR(at_least, numbers, (x >= y), true);
OPERATOR(same, numbers, (x == y), true);
OPERATOR(choice, numbers, chosen(x != y, x, y), true);
OPERATOR(both_true, numbers, (x && y), true);
OPERATOR(implication, numbers, (!x || y), true);
OPERATOR(negation, numbers, (-x > y), is_defined<decltype(-x)>(-exact(x)));
OPERATOR(conversion, numbers, converted(x, y), is_convertible<B>(x));
OPERATOR(conversion_back, numbers, converted(y, x), is_convertible<A>(y));
OPERATOR(remainder_of, integers, (x % y), is_divisible<T>(x, y));
OPERATOR(masked, integers, (~x & y), true);
OPERATOR(toggled, integers, ((x ^ y) | x), true);
OPERATOR(shifted_up, integers, (x << y), is_shift(y, sizeof(+x)));
OPERATOR(shifted_down, integers, (x >> y), is_shift(y, sizeof(+x)));
// NOLINTEND(bugprone-*)

using operators =
    mp::mp_list<sum, difference, product, quotient, below, at_least, same, choice, both_true, implication, negation,
                conversion, remainder_of, masked, conversion_back, toggled, shifted_up, shifted_down>;

/// An operator on two given types.
struct rule {
  const char* text;
  std::size_t left;
  std::size_t right;
  /// A device may fuse a product into a sum, and its quotient may be off by 2.5 ulp.
  bool is_rounded;
  /// Zero where C++ leaves it undefined, or gives a subnormal, which a device may flush.
  std::pair<plain_number, bool> (*plain)(const plain_number&, const plain_number&);
  traced_number (*traced)(const traced_number&, const traced_number&);
};

template <class T>
std::pair<plain_number, bool> unless_subnormal(T value) {
  const bool is_tiny = value != 0 && std::is_floating_point_v<T> && std::abs(exact(value)) < 1e-30;
  return {is_tiny ? T{} : value, !is_tiny};
}

template <class Operator, class A, class B>
void add_rule(std::vector<rule>& rules) {
  constexpr std::size_t left = mp::mp_find<numbers, A>::value;
  constexpr std::size_t right = mp::mp_find<numbers, B>::value;
  // Each operator takes two types in one order only, which halves the time that this file takes to compile.
  constexpr bool is_in_order =
      left == right || (left < right) == ((mp::mp_find<operators, Operator>::value + left * right) % 2 == 0);
  if constexpr (is_in_order && (Operator::operands == takes::numbers || std::is_integral_v<decltype(A{} + B{})>)) {
    using result = decltype(Operator::of(A{}, B{}));
    static_assert(std::is_same_v<decltype(Operator::of(expr<A>(), expr<B>())), expr<result>>);
    constexpr bool scales = std::is_same_v<Operator, product> || std::is_same_v<Operator, quotient>;
    rules.push_back({Operator::text, left, right, scales && std::is_floating_point_v<result>,
                     [](const plain_number& x, const plain_number& y) -> std::pair<plain_number, bool> {
                       if (!Operator::defines(std::get<A>(x), std::get<B>(y))) return {result{}, false};
                       return unless_subnormal(Operator::of(std::get<A>(x), std::get<B>(y)));
                     },
                     [](const traced_number& x, const traced_number& y) {
                       return traced_number(std::in_place_type<expr<result>>,
                                            Operator::of(std::get<left>(x), std::get<right>(y)));
                     }});
  }
}

template <class... Operator, class... A, class... B>
std::vector<rule> rules_of(mp::mp_list<mp::mp_list<Operator, A, B>...> /*all*/) {
  std::vector<rule> rules;
  for (const auto add : {&add_rule<Operator, A, B>...}) add(rules);
  return rules;
}

template <class T>
T draw_number(dice& random) {
  using limits = std::numeric_limits<T>;
  const auto small = static_cast<int>(random.below(random.one_in(2) ? 80 : 2000)) - (random.one_in(2) ? 1000 : 8);
  if constexpr (std::is_same_v<T, bool>) {
    return random.one_in(2);
  } else if constexpr (std::is_floating_point_v<T>) {
    const T special[] = {limits::quiet_NaN(), limits::infinity(), -limits::infinity(), 0, -0.0, 0x1p31, 0x1p63};
    const auto wide = static_cast<T>(static_cast<std::int64_t>(random.bits()) >> 30U) / 7;
    return random.one_in(4) ? random.among(special) : random.one_in(4) ? wide : static_cast<T>(small) / 8;
  } else {
    const T special[] = {limits::min(), limits::max(), 0, 1, static_cast<T>(-1)};
    return random.one_in(4) ? random.among(special) : static_cast<T>(random.one_in(3) ? random.bits() : small);
  }
}

/// An expression and its value in each row.
struct formula_case {
  std::string text;
  std::vector<plain_number> plain;
  const rule* applies = nullptr;  ///< Null for an input.
  std::size_t left = 0;
  std::size_t right = 0;
  std::bitset<rows> defined = {};
};

constexpr std::size_t type_count = std::tuple_size_v<numbers>;
/// Two columns and a captured constant of each type.
constexpr std::size_t inputs = 3 * type_count;

class sheet {
 public:
  explicit sheet(std::uint64_t seed) : random_(seed) {
    for (std::size_t index = 0; index < inputs; ++index) add_input(index);
    while (cases_.size() < inputs + per_kernel) add_expression();
  }

  void check() const {
    std::vector<row> table(rows);
    for (std::size_t at = 0; at < rows; ++at) {
      mp::mp_for_each<mp::mp_iota_c<type_count>>([&](auto type) {
        std::get<type>(std::get<0>(table[at])) = std::get<type>(cases_[type].plain[at]);
        std::get<type>(std::get<1>(table[at])) = std::get<type>(cases_[type_count + type].plain[at]);
      });
      for (std::size_t index = 0; index < per_kernel; ++index)
        std::get<2>(table[at])[index] = cases_[inputs + index].defined[at];
    }
    std::vector<results> actual(rows);
    ASSERT_OK(transform(table, actual, [this](const expr<row>& given) { return trace(given); }));
    for (std::size_t index = 0; index < per_kernel; ++index) {
      const formula_case& each = cases_[inputs + index];
      for (std::size_t at = 0; at < rows; ++at) {
        ASSERT_TRUE(agrees(each.plain[at], actual[at][index], each.applies->is_rounded))
            << each.text << " with x = " << shown(cases_[each.left].plain[at])
            << " and y = " << shown(cases_[each.right].plain[at]) << " is " << shown(each.plain[at])
            << " in C++, and has the bits " << actual[at][index] << " on the device";
      }
    }
  }

 private:
  using row = std::tuple<numbers, numbers, std::array<bool, per_kernel>>;
  using results = std::array<std::uint64_t, per_kernel>;

  void add_input(std::size_t index) {
    const bool is_constant = index >= 2 * type_count;
    formula_case made{std::string(number_names[index % type_count]) + (is_constant ? " constant" : " input"), {}};
    while (made.plain.size() < rows) {
      mp::mp_with_index<type_count>(index % type_count, [&](auto type) {
        made.plain.emplace_back(draw_number<std::tuple_element_t<type, numbers>>(random_));
      });
      if (is_constant) made.plain.back() = made.plain.front();
    }
    cases_.push_back(made);
  }

  /// Half are inputs, which keeps the expressions short enough to read.
  std::size_t any_operand(std::size_t type) {
    while (true) {
      const std::size_t index = random_.below(random_.one_in(2) ? inputs : cases_.size());
      const formula_case& each = cases_[index];
      if (each.plain[0].index() == type && each.text.size() < 300 && !(each.applies && each.applies->is_rounded))
        return index;
    }
  }

  void add_expression() {
    static const std::vector<rule> rules = rules_of(mp::mp_product<mp::mp_list, operators, numbers, numbers>{});
    const rule& picked = random_.among(rules);
    formula_case made{"", {}, &picked, any_operand(picked.left), any_operand(picked.right)};
    made.text = picked.text + (" of {" + cases_[made.left].text + ", " + cases_[made.right].text + "}");
    for (std::size_t at = 0; at < rows; ++at) {
      const auto [value, is_defined] = picked.plain(cases_[made.left].plain[at], cases_[made.right].plain[at]);
      made.plain.push_back(value);
      made.defined[at] = is_defined;
    }
    cases_.push_back(made);
  }

  [[nodiscard]] expr<results> trace(const expr<row>& given) const {
    std::vector<traced_number> traced(inputs);
    mp::mp_for_each<mp::mp_iota_c<type_count>>([&](auto type) {
      traced[type].template emplace<type>(get<type>(get<0>(given)));
      traced[type_count + type].template emplace<type>(get<type>(get<1>(given)));
      traced[2 * type_count + type].template emplace<type>(std::get<type>(cases_[2 * type_count + type].plain[0]));
    });
    std::vector<expr<std::uint64_t>> bits;
    for (const formula_case& each : std::span(cases_).subspan(inputs)) {
      traced.push_back(each.applies->traced(traced[each.left], traced[each.right]));
      const auto guard_and_show = [&]<class T>(expr<T>& value) {
        // The device must not evaluate what is undefined either. A literal zero takes no kernel argument.
        if (!each.defined.all()) {
          const auto zero = detail::typed<T>(detail::zero_of(detail::type_of<T>()));
          const auto index = detail::literal(detail::index_type(), static_cast<std::int64_t>(bits.size()));
          value = if_else(get<2>(given)[detail::typed<std::uint64_t>(index)], value, zero);
        }
        if constexpr (std::is_floating_point_v<T>) {
          bits.push_back(bit_cast<std::uint64_t>(cast<double>(value)));
        } else {
          bits.emplace_back(value);
        }
      };
      std::visit(guard_and_show, traced.back());
    }
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return make<results>(bits[I]...);
    }(std::make_index_sequence<per_kernel>{});
  }

  static std::string shown(const plain_number& value) {
    return std::visit([](auto each) { return testing::PrintToString(+each); }, value);
  }

  static bool agrees(const plain_number& value, std::uint64_t bits, bool is_rounded) {
    const auto compare = [&]<class T>(T expected) {
      if constexpr (std::is_floating_point_v<T>) {
        const auto actual = std::bit_cast<double>(bits);
        if (std::isnan(expected)) return std::isnan(actual);
        return std::bit_cast<std::uint64_t>(double{expected}) == bits ||
               (is_rounded && std::abs(actual / expected - 1) <= 3 * std::numeric_limits<T>::epsilon());
      } else {
        return static_cast<std::uint64_t>(expected) == bits;
      }
    };
    return std::visit(compare, value);
  }

  dice random_;
  std::vector<formula_case> cases_;
};

TEST(Expressions, AgreeWithPlainCpp) {
  for_each_seed(2, [](std::uint64_t seed) { sheet(seed).check(); });
}

}  // namespace
}  // namespace volley::test

#undef OPERATOR
#pragma GCC diagnostic pop
