// What differs between operating systems and compilers.
#include "runtime/system.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "runtime/environment.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(System, AStructsNameIsReadFromEachCompilersSpelling) {
  using detail::name_in;
  EXPECT_EQ(name_in("const char* volley::detail::function_naming() [with T = geo::point]"), "geo::point");
  EXPECT_EQ(name_in("const char *volley::detail::function_naming() [T = geo::point]"), "geo::point");
  EXPECT_EQ(name_in("const char *__cdecl volley::detail::function_naming<struct geo::point>(void)"), "geo::point");
  EXPECT_EQ(name_in("const char *__cdecl volley::detail::function_naming<class point>(void)"), "point");
  EXPECT_EQ(name_in("const char* volley::detail::function_naming() [with T = box<point>]"), "");
  EXPECT_EQ(name_in("const char *__cdecl volley::detail::function_naming<class box<struct point> >(void)"), "");
  EXPECT_EQ(name_in("const char *__cdecl volley::detail::function_naming<struct box<int>>(void)"), "");
}

TEST(System, ABriefSleepIsNeitherSkippedNorAWholeTick) {
  using namespace std::chrono_literals;
  std::vector<std::chrono::steady_clock::duration> times;
  for (int i = 0; i < 200; ++i) {
    const auto start = std::chrono::steady_clock::now();
    detail::sleep_briefly(500us);
    times.push_back(std::chrono::steady_clock::now() - start);
  }
  std::ranges::sort(times);
  EXPECT_GT(times[100], 400us);
  EXPECT_LT(times[10], 10ms);
}

TEST(System, AFolderThatTheUserMadeIsPrivateAndWritable) {
  const auto folder = std::filesystem::temp_directory_path() / ("volley " + std::to_string(process_id()));
  EXPECT_FALSE(detail::is_private(folder));
  EXPECT_FALSE(detail::may_add_files_to(folder));
  std::filesystem::create_directory(folder);
  std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
  EXPECT_TRUE(detail::may_add_files_to(folder));
  EXPECT_TRUE(detail::is_private(folder));
  std::filesystem::remove(folder);
}

TEST(System, TheUsersFilesAreWhereTheSystemKeepsThem) {
  in_fresh_process([] {
    const std::filesystem::path home = std::filesystem::current_path();
    setenv(detail::is_windows ? "LOCALAPPDATA" : "HOME", home.string().c_str(), 1);
    EXPECT_EQ(detail::user_path("VOLLEY_NOT_SET", "XDG_NOT_SET", ".cache", "volley"),
              home / (detail::is_windows ? "volley" : ".cache/volley"));
  });
}

}  // namespace
}  // namespace volley::test
