// Random expressions, traced and in plain C++. VOLLEY_TEST_EXPRESSIONS sets how many.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <random>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "support/support.hpp"

namespace {

constexpr std::size_t rows = 24;
constexpr std::size_t per_kernel = 128;

/// An expression, and its value in each row.
template <class T>
struct both {
  vl::expr<T> traced;
  std::array<T, rows> plain;
  std::string text;
};

template <class... T>
struct universe {
  using row = std::tuple<T...>;
  using any = std::variant<both<T>...>;
};

using types = universe<bool, std::int8_t, std::uint16_t, int, unsigned, std::int64_t, std::uint64_t, float>;
constexpr std::size_t type_count = std::tuple_size_v<types::row>;

struct check {
  types::any value;
  bool is_rounded;  ///< A device may fuse a product into a sum, and its quotient may be off by 2.5 ulp.
};

class generator {
 public:
  explicit generator(std::uint64_t seed) : random_(seed) {}

  std::vector<types::any> operands;
  std::vector<check> checks;

  void grow() {
    // Half of the operands are inputs, which keeps the expressions short enough to read.
    const auto pick = [&] { return operands[random_() % (random_() % 2 ? 2 * type_count : operands.size())]; };
    std::visit([&](const auto& a, const auto& b) { combine(a, b); }, pick(), pick());
  }

 private:
  /// Keeps `op(a, b)` if C++ defines it in every row.
  template <class A, class B>
  void add(const both<A>& a, const char* symbol, const both<B>& b, auto op, auto defined, bool is_rounded = false) {
    using result = decltype(op(A{}, B{}));
    static_assert(std::is_same_v<decltype(op(a.traced, b.traced)), vl::expr<result>>);
    both<result> made{op(a.traced, b.traced), {}, "(" + a.text + symbol + b.text + ")"};
    for (std::size_t row = 0; row < rows; ++row) {
      if (!defined(a.plain[row], b.plain[row])) return;
      made.plain[row] = op(a.plain[row], b.plain[row]);
    }
    checks.push_back({made, is_rounded});
    if (!is_rounded && made.text.size() < 200) operands.emplace_back(made);
  }

  template <class A, class B>
  void combine(const both<A>& a, const both<B>& b) {
    // Each pair of types comes in one order only, which halves the time that this file takes to compile.
    if constexpr (sizeof(A) != sizeof(B) && (sizeof(A) < sizeof(B)) == (std::is_signed_v<A> == std::is_signed_v<B>)) {
      combine(b, a);
    } else {
      using met = decltype(A{} + B{});
      constexpr bool is_real = std::is_floating_point_v<met>;
      const auto always = [](A, B) { return true; };
      const auto no_overflow = [](met x, met y) {
        const auto size = [](met value) { return std::abs(static_cast<long double>(value)) + 1; };
        return is_real || std::is_unsigned_v<met> || size(x) * size(y) < std::numeric_limits<met>::max();
      };
      const auto divisible = [](met x, met y) { return is_real || (y != 0 && x != std::numeric_limits<met>::min()); };
      const auto castable = [](A x, B) {
        return !std::is_floating_point_v<A> || !std::is_integral_v<B> || std::is_same_v<B, bool> ||
               (static_cast<float>(x) >= 0 && static_cast<float>(x) < 128);
      };
      const auto cast = []<class X>(const X& x, const auto&) {
        return static_cast<std::conditional_t<std::is_same_v<X, A>, B, vl::expr<B>>>(x);
      };
      switch (random_() % 13) {
        case 0: return add(a, " + ", b, std::plus<>{}, no_overflow);
        case 1: return add(a, " - ", b, std::minus<>{}, no_overflow);
        case 2: return add(a, " * ", b, std::multiplies<>{}, no_overflow, is_real);
        case 3: return add(a, " / ", b, std::divides<>{}, divisible, is_real);
        case 4: return add(a, " < ", b, std::less<>{}, always);
        case 5: return add(a, " >= ", b, std::greater_equal<>{}, always);
        case 6: return add(a, " != ", b, std::not_equal_to<>{}, always);
        case 7: return add(a, " && ", b, std::logical_and<>{}, always);
        case 8: return add(a, " as the type of ", b, cast, castable);
        default: break;
      }
      if constexpr (!is_real) {
        switch (random_() % 4) {
          case 0: return add(a, " % ", b, std::modulus<>{}, divisible);
          case 1: return add(a, " ^ ", b, std::bit_xor<>{}, always);
          case 2: return add(a, " << 31 & ", b, [](const auto& x, const auto& y) { return x << (31 & y); }, always);
          default: return add(a, " >> 31 & ", b, [](const auto& x, const auto& y) { return x >> (31 & y); }, always);
        }
      }
    }
  }

  std::mt19937_64 random_;
};

template <class T>
T draw(std::mt19937_64& random) {
  const auto small = static_cast<int>(random() % 2000) - 1000;
  if constexpr (std::is_same_v<T, bool>) {
    return small > 0;
  } else if constexpr (std::is_floating_point_v<T>) {
    constexpr std::array special{NAN, INFINITY, -INFINITY, 0.0F, -0.0F};
    return random() % 3 == 0 ? special[random() % special.size()] : static_cast<T>(small) / 8;
  } else {
    // Never 0, so that some quotients are defined in every row.
    const T value = std::is_signed_v<T> || random() % 2 ? static_cast<T>(small) : static_cast<T>(random());
    return value != 0 ? value : T{1};
  }
}

template <class T>
vl::expr<std::uint64_t> bits_of(const both<T>& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return vl::bit_cast<std::uint32_t>(value.traced);
  } else {
    return value.traced;
  }
}

template <class T>
bool agrees(T expected, std::uint64_t bits, bool is_rounded) {
  if constexpr (std::is_floating_point_v<T>) {
    const auto actual = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (std::isnan(expected)) return std::isnan(actual);
    return std::bit_cast<std::uint32_t>(expected) == bits ||
           (is_rounded && std::abs(actual - expected) <= 4e-7F * std::abs(expected));
  } else {
    return static_cast<std::uint64_t>(expected) == bits;
  }
}

template <std::size_t... I>
void add_inputs(generator& to, const vl::expr<types::row>& traced, const std::vector<types::row>& plain,
                const std::string& name, std::index_sequence<I...> /*columns*/) {
  const auto add = [&]<std::size_t Column>(std::integral_constant<std::size_t, Column>) {
    both<std::tuple_element_t<Column, types::row>> input{vl::get<Column>(traced), {}, name + std::to_string(Column)};
    for (std::size_t row = 0; row < rows; ++row) input.plain[row] = std::get<Column>(plain[row]);
    to.operands.emplace_back(input);
  };
  (add(std::integral_constant<std::size_t, I>{}), ...);
}

void check_one_kernel(std::uint64_t seed) {
  using results = std::array<std::uint64_t, per_kernel>;
  std::mt19937_64 random(seed);
  std::vector<types::row> left(rows);
  std::vector<types::row> right(rows);
  for (auto* side : {&left, &right}) {
    for (types::row& row : *side) std::apply([&]<class... T>(T&... value) { ((value = draw<T>(random)), ...); }, row);
  }

  std::vector<check> checks;
  const auto all = [&](const vl::expr<types::row>& a, const vl::expr<types::row>& b) {
    generator expressions(seed);
    add_inputs(expressions, a, left, "a", std::make_index_sequence<type_count>{});
    add_inputs(expressions, b, right, "b", std::make_index_sequence<type_count>{});
    while (expressions.checks.size() < per_kernel) expressions.grow();
    checks = expressions.checks;
    const auto bits = [&](std::size_t index) {
      return std::visit([](const auto& value) { return bits_of(value); }, checks[index].value);
    };
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return vl::make<results>(bits(I)...);
    }(std::make_index_sequence<per_kernel>{});
  };
  std::vector<results> actual(rows);
  ASSERT_OK(vl::transform(left, right, actual, all));

  for (std::size_t index = 0; index < per_kernel; ++index) {
    const auto compare = [&](const auto& value) {
      for (std::size_t row = 0; row < rows; ++row) {
        ASSERT_TRUE(agrees(value.plain[row], actual[row][index], checks[index].is_rounded))
            << "seed " << seed << ", row " << row << ": " << value.text << " is " << +value.plain[row]
            << " in C++, and has the bits " << actual[row][index] << " on the device";
      }
    };
    std::visit(compare, checks[index].value);
  }
}

TEST(Expressions, AgreeWithPlainCpp) {
  const char* asked = std::getenv("VOLLEY_TEST_EXPRESSIONS");
  const std::size_t wanted = asked != nullptr ? std::strtoull(asked, nullptr, 10) : 3 * per_kernel;
  ASSERT_GT(wanted, 0U);
  for (std::size_t seed = 0; seed * per_kernel < wanted && !HasFailure(); ++seed) check_one_kernel(seed);
}

}  // namespace
