#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <numbers>
#include <tuple>
#include <utility>
#include <vector>

#include "support/elements.hpp"
#include "support/pose.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

enum class colour : std::uint8_t { red, green };
enum { three = 3 };

struct awkward {
  int kernel;
  bool global;
  std::array<float, 2> half;
  float3 length;
  bool operator==(const awkward&) const = default;
};
BOOST_DESCRIBE_STRUCT(awkward, (), (kernel, global, half, length))

/// What `function` makes of one value on the device.
template <class T, class F>
auto on_device(const T& value, const F& function) {
  return value_of(vl::read(views::transform(vector<T>(1, value), function).begin()));
}

TEST(EveryElement, IsAnElementAConstantAndACapture) {
  const std::tuple all{true,
                       colour::green,
                       std::int8_t{-3},
                       std::uint64_t{1} << 63,
                       0.1,
                       short3{1, -2, 3},
                       double16{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16},
                       std::complex(1.0F, -2.0F),
                       std::pair('a', 2.5),
                       std::array{std::array{1, 2}, std::array{3, 4}},
                       nested{true, {'x', 1.5}, {1, 2, 3}},
                       awkward{1, true, {2, 3}, {4, 5, 6}}};
  using everything = std::remove_const_t<decltype(all)>;
  vector<everything> v(3);
  EXPECT_FIRST_CHOICE(fill(v.begin() + 1, v.end(), all));
  EXPECT_TRUE(download(v) == (std::vector{everything(), all, all}));
  EXPECT_EQ(value_of(count_if(v, _1 == all)), 2U);
  VOLLEY_CLOSURE(everything, swapped, (everything given), (all), {
    vl_result_t none = {0};
    return given.v0 ? none : all;
  });
  EXPECT_FIRST_CHOICE(transform(v, v, swapped));
  EXPECT_TRUE(download(v) == (std::vector{all, everything(), everything()}));
}

// These calls' kernels carry each element in a pair, beside a flag, a count or a slot.
TEST(EveryElement, ArraysAreSelectedGroupedAndShuffled) {
  using point = std::array<float, 3>;
  const auto add = [](auto a, auto b) { return make<point>(a[0] + b[0], a[1] + b[1], a[2] + b[2]); };
  const auto plus = [](const point& a, const point& b) { return point{a[0] + b[0], a[1] + b[1], a[2] + b[2]}; };
  std::vector<point> host, odd, running, sums(100);
  std::vector<int> keys;
  for (int i = 0; i < 3000; ++i) {
    host.push_back({static_cast<float>(i % 2), static_cast<float>(i), 1});
    keys.push_back(i / 30);
    if (i % 2 != 0) odd.push_back(host.back());
    running.push_back(sums[keys.back()] = plus(sums[keys.back()], host.back()));
  }
  const vector<point> in(host);
  vector<point> out(host.size());
  const auto first = [&](std::size_t size) {
    return download(subrange(out.begin(), out.begin() + static_cast<int>(size)));
  };
  VOLLEY_FUNCTION(bool, is_odd, (point first), { return first[0] > 0; });
  EXPECT_FIRST_CHOICE(copy_if(in, out, is_odd));
  EXPECT_TRUE(first(odd.size()) == odd);
  EXPECT_FIRST_CHOICE(reduce_by_key(keys, in, discard, out, add));
  EXPECT_TRUE(first(sums.size()) == sums);
  EXPECT_FIRST_CHOICE(inclusive_scan_by_key(keys, in, out, std::equal_to<>{}, add));
  EXPECT_TRUE(download(out) == running);
  vector<point> groups(sums.size());
  EXPECT_FIRST_CHOICE(reduce_by_index(in, keys, groups, add));
  EXPECT_TRUE(download(groups) == sums);

  EXPECT_OK(record([&] { vl::transform(in, in, out, add), vl::transform(out, in, out, add); })());
  EXPECT_TRUE(download(out).back() == (point{3, 3 * 2999, 3}));
  copy(in, out);
  philox4x32 engine;
  EXPECT_FIRST_CHOICE(shuffle(out, engine));
  EXPECT_FALSE(download(out) == host);
  EXPECT_FIRST_CHOICE(sort(out, [](auto a, auto b) { return a[1] < b[1]; }));
  EXPECT_TRUE(download(out) == host);
}

TEST(EveryElement, ArraysAndPairsGoInAndOutOfOpenclC) {
  using triple = std::array<int, 3>;
  VOLLEY_FUNCTION(triple, bumped, (triple a), {
    a[1] += a[0];
    return a;
  });
  using mixed = std::pair<int, std::complex<float>>;
  VOLLEY_FUNCTION(mixed, summary, (triple a), {
    vl_result_t made;
    made.first = a[1];
    made.second.x = 0.5f;
    made.second.y = a[2];
    return made;
  });
  EXPECT_EQ(on_device(triple{1, 2, 4}, summary(bumped(_1))), mixed(3, {0.5F, 4}));
}

TEST(EveryElement, CopiesConvertInEveryDirection) {
  const vector<double> device(std::vector{-1, 0, 258});
  std::vector<std::int16_t> host(3);
  EXPECT_OK(vl::copy(device, host));
  EXPECT_SAME(host, {-1, 0, 258});
  std::vector<std::uint8_t> bytes(3);
  EXPECT_OK(vl::copy(host, bytes));
  EXPECT_SAME(bytes, {255, 0, 2});
  EXPECT_SAME(download(vector<bool>(device)), {true, false, true});
  EXPECT_SAME(download(vector<std::complex<float>>(device)), {{-1, 0}, {0, 0}, {258, 0}});
  EXPECT_SAME(download(vector<int2>(vector<float2>{{1.5F, -2.5F}})), {{1, -2}});
  EXPECT_ERROR(vector<int>(vector<point>(1)), errc::invalid_argument, "cannot be converted");
}

TEST(Complex, ArithmeticAgreesWithStd) {
  using complex = std::complex<double>;
  const auto all = [](const auto& a, const auto& b) {
    return std::tuple(a + b, a - b, a * b, a / b, -a, 2.0 * a, a / 4.0, 1.0 / b, a + 1.0);
  };
  // The last divisor overflows if it is squared.
  for (const complex b : {complex(3, -1), complex(0.5, 8), complex(1e200, -2e200)}) {
    const complex a(1.5, -2);
    const auto actual = on_device(a, [&](auto x) { return std::apply(make<std::array<complex, 9>>, all(x, expr(b))); });
    const auto expected = std::apply([](auto... z) { return std::array{z...}; }, all(a, b));
    for (std::size_t i = 0; i < expected.size(); ++i)
      EXPECT_LE(std::abs(actual[i] - expected[i]), 1e-15 * std::abs(expected[i])) << i << " with " << b;
  }
}

TEST(Complex, HasPartsAndSums) {
  using complex = std::complex<float>;
  const auto parts = on_device(complex(3, -4), [](auto z) {
    return make<std::array<float, 6>>(z.real(), vl::imag(z), vl::abs(z), vl::norm(z), vl::arg(z), vl::conj(z).imag());
  });
  const std::array expected{3.0F, -4.0F, 5.0F, 25.0F, std::atan2(-4.0F, 3.0F), 4.0F};
  for (std::size_t i = 0; i < parts.size(); ++i) EXPECT_NEAR(parts[i], expected[i], 1e-5) << i;
  EXPECT_EQ(value_of(reduce(vector<complex>(5000, {1, -2}))), complex(5000, -10000));
  EXPECT_EQ(on_device(complex(INFINITY, 1), _1 * 2.0F), complex(INFINITY, 2));
}

TEST(Vectors, ArithmeticIsLaneByLaneOnBothSides) {
  const auto reals = [](auto v) { return -(v * 2 + float4{1, 2, 3, 4}) - 0.5F * v; };
  static_assert(reals(float4{2, 4, 6, 8}) == float4{-6, -12, -18, -24});
  EXPECT_EQ(on_device(float4{2, 4, 6, 8}, reals), (float4{-6, -12, -18, -24}));
  const auto bytes = [](auto v) { return ((v + 200) / 2 % 100) ^ v; };
  static_assert(bytes(uchar3{1, 100, 20}) == uchar3{1, 114, 30});
  EXPECT_EQ(on_device(uchar3{1, 100, 20}, bytes), (uchar3{1, 114, 30}));
  EXPECT_FALSE(on_device(int2{1, 2}, _1 == int2{1, 3}));
}

TEST(Maths, GeometricAndCommonFunctions) {
  const auto actual = on_device(float3{3, 0, 4}, [](auto v) {
    const auto x = vl::get<0>(v);
    const expr other = float3{1, 2, 3};
    return make<std::array<float, 20>>(dot(v, other), vl::get<1>(cross(v, other)), length(v), vl::get<2>(normalize(v)),
                                       vl::get<1>(clamp(v, 1, 2)), vl::get<2>(ldexp(v, 2)), mix(x, 5.0F, 0.25F),
                                       step(4.0F, x), smoothstep(2.0F, 4.0F, x), sign(-x), radians(x * 60), degrees(x),
                                       pown(x, 3), rootn(x * 9, 3), sinpi(x / 2), maxmag(x, -7.0F), mad(x, x, 1.0F),
                                       logb(x * 4), x / 2 * three, isnan(clamp(x * NAN, 0.0F, 1.0F)));
  });
  constexpr float pi = std::numbers::pi_v<float>;
  const std::array<float, 20> expected{15, -5,       5,  0.8F, 1,  16, 3.5F, 0, 0.5F, -1,
                                       pi, 540 / pi, 27, 3,    -1, -7, 10,   3, 4.5F, 1};
  for (std::size_t i = 0; i < actual.size(); ++i) EXPECT_NEAR(actual[i], expected[i], 1e-4) << i;
}

TEST(Maths, FunctionsWithTwoResultsGivePairs) {
  using parts = std::tuple<std::pair<float, int>, std::pair<float, float>, std::pair<float, float>>;
  const std::vector<float> in{0.0F, -0.0F, 1.0F, -2.75F, 0.3F, 1000.5F, -3.0F, INFINITY, NAN};
  std::vector<parts> out(in.size());
  ASSERT_OK(transform(in, out, make<parts>(vl::frexp(_1), vl::modf(_1), vl::sincos(_1))));
  const auto same = [](float a, float b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
  };
  for (std::size_t i = 0; i < in.size(); ++i) {
    const auto& [scaled, split, turned] = out[i];
    int exponent = 0;
    float whole = 0;
    EXPECT_TRUE(same(scaled.first, std::frexp(in[i], &exponent))) << in[i];
    // MinGW's modf drops the sign of a zero.
    EXPECT_TRUE(same(split.first, std::copysign(std::modf(in[i], &whole), in[i]))) << in[i];
    EXPECT_TRUE(same(split.second, whole)) << in[i];
    EXPECT_EQ(scaled.second, std::isfinite(in[i]) ? exponent : 0) << in[i];
    if (!std::isfinite(in[i])) continue;
    EXPECT_NEAR(turned.first, std::sin(in[i]), 1e-6);
    EXPECT_NEAR(turned.second, std::cos(in[i]), 1e-6);
  }
}

TEST(Maths, IntegerFunctionsKeepTheirFirstArgumentsType) {
  const auto actual = on_device(std::uint8_t{200}, [](auto byte) {
    const auto wide = cast<int>(byte);
    return make<std::array<std::int64_t, 12>>(add_sat(byte, 100), sub_sat(byte, 201), hadd(byte, 255), rhadd(byte, 255),
                                              mul_hi(byte, 128), mad_hi(byte, 128, 1), mad_sat(byte, 2, 1),
                                              rotl(byte, 1), abs_diff(-wide, 2'147'483'647), mul24(wide, 3),
                                              mad24(wide, 3, 1), bit_cast<int>(cast<float>(byte)));
  });
  EXPECT_EQ(actual,
            (std::array<std::int64_t, 12>{255, 0, 227, 228, 100, 101, 255, 145, 2'147'483'847, 600, 601, 0x43480000}));
}

TEST(Names, ThoseOfOpenclCAreFree) {
  const int local = 10;
  VOLLEY_CLOSURE(awkward, kernel, (awkward constant), (local), {
    struct awkward made = constant;
    made.kernel += local;
    made.half[1] = length(made.length);
    return made;
  });
  EXPECT_TRUE(on_device(awkward{1, true, {2, 3}, {0, 0, 4}}, kernel) == (awkward{11, true, {2, 4}, {0, 0, 4}}));
}

TEST(Names, TwoSourcesMayDeclareTheSameOnes) {
  const auto scaling = [](const std::string& factor) {
    return make_function<int(int)>("f",
                                   "#define PICK(t) t[one]\nenum { zero, one };\n"
                                   "typedef struct box { int v; } box_t;\nconstant int table[] = {0, " +
                                       factor + "};\nint f(int x) { box_t b = {PICK(table)}; return x * b.v; }");
  };
  EXPECT_EQ(on_device(1, scaling("2")(_1) + scaling("30")(_1)), 32);
}

TEST(Recognition, ClaimsNothingThatIsNotSo) {
  const auto of = []<class T>(T, const auto& function) {
    const detail::type& element = detail::type_of<T>();
    const detail::binary combine = detail::trace_binary<T, T>(function);
    return std::tuple(detail::is_commutative(combine, element), detail::is_exact(combine, element),
                      detail::direction_of(detail::trace_binary<bool, T>(function), element));
  };
  using enum detail::direction;
  EXPECT_EQ(of(std::int8_t{}, _1 + _2), std::tuple(true, true, unknown));
  EXPECT_EQ(of(0.0F, _1 + _2), std::tuple(true, false, unknown));
  EXPECT_EQ(of(std::uint8_t{}, _2 < _1), std::tuple(false, false, descending));
  for (const auto& found :
       {of(0.0F, vl::min), of(0, _1 - _2), of(0, _1 + _1), of(0, _1 <= _2), of(0, cast<float>(_1) + _2),
        of(0, cast<unsigned>(_1) < cast<unsigned>(_2)), of(0, cast<short>(_1) < cast<short>(_2)),
        of(0, cast<float>(_1) < cast<float>(_2)), of(0.0, cast<float>(_1) < cast<float>(_2))}) {
    EXPECT_EQ(found, std::tuple(false, false, unknown));
  }
}

TEST(Double, IsUnsupportedOnADeviceWithoutIt) {
  in_fresh_process([] {
    const pose_without_double no_double;
    vector<float> v{1, 2};
    VOLLEY_FUNCTION(float, inside, (float x), { return (double)x / 3; });
    EXPECT_ERROR(vector<padded>(2), errc::unsupported, "has no double");
    EXPECT_ERROR(transform(v, v, _1 * 0.5), errc::unsupported, "has no double");
    v.clear_error();
    EXPECT_ERROR(transform(v, v, inside), errc::unsupported, "has no double");
    v.clear_error();
    EXPECT_FIRST_CHOICE(transform(v, v, _1 * 0.5F));
    EXPECT_SAME(download(v), {0.5F, 1.0F});
  });
}

TEST(Vectors, SplatFillsEveryLane) {
  const float4 twos{2, 2, 2, 2};
  EXPECT_TRUE(splat<float4>(2.0F) == twos);
  EXPECT_TRUE(download(views::transform(views::iota(2, 3), splat<float4>(_1))) == std::vector{twos});
}

}  // namespace
}  // namespace volley::test
