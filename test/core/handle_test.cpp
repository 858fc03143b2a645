#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>

#include "support/process.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

template <class Handle>
Handle& moved_from(Handle& handle) {
  [[maybe_unused]] const Handle taken = std::move(handle);
  return handle;  // NOLINT(bugprone-use-after-move)
}

TEST(Handles, StillWorkWhenMovedFrom) {
  context owner = default_queue().context();
  command_queue q(moved_from(owner));
  vector<int> v({1, 2, 3}, moved_from(q));
  auto elements = subrange(v.begin(), v.end());
  auto sum = vl::reduce(moved_from(elements), q);
  auto doubled = moved_from(sum).then([](const result<int>& given) { return 2 * *given; });
  EXPECT_EQ(value_of(moved_from(doubled)), 12);

  auto seen = v.view();
  expr<int> one = 1;
  function<int(int)> next = _1 + moved_from(one);
  EXPECT_EQ(value_of(vl::transform_reduce(moved_from(seen), sum, std::plus<>{}, moved_from(next))), 15);

  EXPECT_OK(moved_from(v).push_back(4));
  EXPECT_SAME(download(v), {4});
  auto position = v.begin();
  EXPECT_ERROR(vl::read(moved_from(position)), errc::invalid_argument);
}

/// What one call prints, in a context that is made under the given setting.
std::string printed_with(const char* variable, const char* value) {
  setenv(variable, value, 1);
  testing::internal::CaptureStderr();
  const command_queue q{context(default_queue().device())};
  EXPECT_EQ(value_of(vl::reduce(vector<int>(3, 2, q))), 6);
  unsetenv(variable);
  return testing::internal::GetCapturedStderr();
}

TEST(Environment, SwitchesAreReadAsPeopleWriteThem) {
  for (const char* off : {"0", "false", "OFF", "no"}) EXPECT_EQ(printed_with("VOLLEY_LOG", off), "") << off;
  EXPECT_NE(printed_with("VOLLEY_LOG", "true").find("volley: reduce: chose"), std::string::npos);
}

TEST(Environment, AnUnwritableDumpSaysWhyOnce) {
  in_fresh_process([] {
    const std::string file = "not a folder " + std::to_string(process_id());
    std::ofstream(file) << '\n';
    const std::string folder = file + "/kernels";
    std::error_code why;
    std::filesystem::create_directories(folder, why);
    EXPECT_EQ(printed_with("VOLLEY_DUMP", folder.c_str()),
              "volley: cannot write VOLLEY_DUMP to " + folder + ": " + why.message() + "\n");
    std::filesystem::remove(file);
  });
}

TEST(Environment, TheMemoryLimitIsANumberAndAUnit) {
  const auto made_with = [](const char* limit) {
    setenv("VOLLEY_MEMORY_LIMIT", limit, 1);
    context made(default_queue().device());
    unsetenv("VOLLEY_MEMORY_LIMIT");
    return made;
  };
  for (const char* limit : {"1572864", "1572864B", "1536k", "1.5M", " 1.50 MiB "}) {
    const command_queue q(made_with(limit));
    EXPECT_OK(vector<char>(1'500'000, uninitialized, q)) << limit;
    EXPECT_ERROR(vector<char>(1'600'000, uninitialized, q), errc::out_of_memory) << limit;
  }
  for (const char* limit : {"M", ".", "1.2.3M", "-1", "1e3", "0x10", "inf", "1,5M", "99999999T"})
    EXPECT_ERROR(made_with(limit), errc::invalid_argument, "is not a size") << limit;
}

}  // namespace
}  // namespace volley::test
