// Names that mean something in OpenCL C or in generated code, and text that could leak out of the user's function.
#include <string>

#include "support/support.hpp"

namespace volley::test {
namespace {

/// Keywords, types, built-ins and macros of OpenCL C, and names that the library's kernels use.
struct clashing {
  int kernel, global, half, float4, uint, min, length, HALF_MAX, M_PI_F, CLK_LOCAL_MEM_FENCE, cl_khr_fp64, VL_ENV;
  int vl_kernel, GROUP, env, größe;
  char vl_gap68;
  bool operator==(const clashing&) const = default;
};
BOOST_DESCRIBE_STRUCT(clashing, (),
                      (kernel, global, half, float4, uint, min, length, HALF_MAX, M_PI_F, CLK_LOCAL_MEM_FENCE,
                       cl_khr_fp64, VL_ENV, vl_kernel, GROUP, env, größe, vl_gap68))

namespace metric {
struct span {
  int metres;
};
BOOST_DESCRIBE_STRUCT(span, (), (metres))
}  // namespace metric

namespace imperial {
struct span {
  short feet;
  short inches;
};
BOOST_DESCRIBE_STRUCT(span, (), (feet, inches))
}  // namespace imperial

template <class T>
auto device_result(const T& argument, const auto& function) {
  return download(views::transform(views::constant(argument, 1), function)).at(0);
}

TEST(Names, OfMembersMayBeAnything) {
  VOLLEY_FUNCTION(clashing, touch, (clashing c), {
    c.kernel = c.global + c.half + c.float4 + c.uint + min(c.min, c.length) + c.M_PI_F + c.CLK_LOCAL_MEM_FENCE;
    c.vl_kernel = c.cl_khr_fp64 + c.VL_ENV + c.GROUP + c.env + c.größe + c.vl_gap68 + c.HALF_MAX;
    return c;
  });
  const clashing given{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17};
  clashing expected = given;
  expected.kernel = 2 + 3 + 4 + 5 + 6 + 9 + 10;
  expected.vl_kernel = 11 + 12 + 14 + 15 + 16 + 17 + 8;
  EXPECT_TRUE(device_result(given, touch) == expected);
  EXPECT_EQ(device_result(given, _1[&clashing::M_PI_F] + _1[&clashing::vl_kernel]), 9 + 13);
}

TEST(Names, OfParametersAndCapturesMayBeAnything) {
  const int int2 = 1;
  const int vl_argument0 = 20;
  const int vl_status = 300;
  const int größe = 4000;
  const volley::int2 lanes{50'000, 0};
  VOLLEY_CLOSURE(int, VL_INLINE, (int M_PI_F), (int2, vl_argument0, vl_status, größe, lanes),
                 { return M_PI_F + int2 + vl_argument0 + vl_status + größe + lanes.x; });
  EXPECT_EQ(device_result(600'000, VL_INLINE), 654'321);
}

TEST(Names, OfStructsKeepTheirNamespaces) {
  VOLLEY_FUNCTION(imperial::span, to_feet, (metric::span given), {
    const metric::span copy = given;
    test::imperial::span made = {0, 0};
    made.feet = (short)(3 * copy.metres);
    return made;
  });
  EXPECT_EQ(device_result(metric::span{5}, to_feet).feet, 15);
}

TEST(Names, OfFunctionsMayBeThoseOfBuiltInsAndOfTheKernels) {
  const auto named = [](const std::string& name, int step) {
    return make_function<int(int)>(name, "int " + name + "(int x) { return x + " + std::to_string(step) + "; }");
  };
  const auto key = named("abs", 1)(named("min", 2)(named("divide_up", 4)(named("KERNEL", 8)(named("less", 16)(
      named("vl_count", 32)(named("main", 64)(named("f", 128)(named("f", 256)(named("in_load", 512)(_1))))))))));
  vector<int> v{-2000, 5, -1023};
  EXPECT_FIRST_CHOICE(transform(v, v, max(volley::abs(key), 3)));
  EXPECT_SAME(download(v), (std::vector{977, 1028, 3}));
}

TEST(Text, MacrosEndWithTheirSource) {
  const auto hostile = make_function<int(int)>("f", R"(
#undef min
#undef VL_UNUSED
#define min(a, b) 100
#define VL_INLINE broken_
#define ulong char
#define GROUP 7
#  define  const volatile
int f(int x) { return x + min(1, 2) + GROUP; } // The line goes on: \)");
  VOLLEY_FUNCTION(int, later, (int x), { return min(x, 1000) + (int)sizeof(ulong); });
  vector<int> v{1, 5000};
  EXPECT_FIRST_CHOICE(transform(v, v, later(hostile(_1))));
  EXPECT_SAME(download(v), (std::vector{116, 1008}));
}

TEST(Text, CommentsQuotesAndNumbersAreLeftAlone) {
  const auto with_scale = [](const std::string& scale) {
    return make_function<int(int)>("g", "#if 0\nIt's off.\n#endif\nconstant int f = " + scale + R"(;
// int g(int) { " '
constant char text[] = "g( /* f";
int g(int x) { return (int)((float)(x * f) * 1.f) + (text[0] == 'g') + (text[6] == 'f'); })");
  };
  EXPECT_EQ(device_result(1, with_scale("10")(_1) + with_scale("200")(_1)), 214);
}

TEST(Text, ThatIsLeftOpenSwallowsNothingAfterIt) {
  vector<int> v{1};
  const auto closing = make_function<int(int)>("h", "/* broken_ */ int h(int x) { return x; }");
  for (const char* open : {"/*", "\n#if 0", "{"}) {
    const auto opening = make_function<int(int)>("f", std::string("int f(int broken_) { return broken_; }") + open);
    EXPECT_ERROR(transform(views::constant(1, 1), v, closing(opening(_1))), errc::build_failure) << open;
  }
  for (const char* name : {"", "f\"\n#error", "f(1) + g", "1f"}) {
    EXPECT_ERROR(transform(views::constant(1, 1), v, make_function<int(int)>(name, "")), errc::invalid_argument,
                 "is not an identifier");
  }
  default_queue().finish();
}

}  // namespace
}  // namespace volley::test
