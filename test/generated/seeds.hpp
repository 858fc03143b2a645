// Which programs a generated test runs, and the dice that write them.
#pragma once

#include <gtest/gtest.h>

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string_view>

namespace volley::test {

/// Avoids the standard distributions, so that a seed means the same with every standard library.
class dice {
 public:
  explicit dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t end) { return engine_() % end; }
  /// Both ends are included.
  std::size_t between(std::size_t low, std::size_t high) { return low + below(high - low + 1); }
  bool one_in(std::size_t cases) { return below(cases) == 0; }
  auto& among(auto& choices) { return choices[below(std::size(choices))]; }

 private:
  std::mt19937_64 engine_;
};

inline std::uint64_t number_from_environment(const char* name, std::uint64_t usual) {
  const char* given = std::getenv(name);
  if (given == nullptr) return usual;
  const std::string_view text = given;
  const auto [end, status] = std::from_chars(given, given + text.size(), usual);
  EXPECT_TRUE(status == std::errc() && end == given + text.size()) << name << " must be a number";
  return usual;
}

/// Runs `program(seed)` for `VOLLEY_TEST_COUNT` seeds from `VOLLEY_TEST_SEED` on, or up to the first failure. Each seed
/// is printed beforehand, in case its program crashes.
void for_each_seed(std::uint64_t usual_count, const auto& program) {
  const std::uint64_t first = number_from_environment("VOLLEY_TEST_SEED", 0);
  const std::uint64_t count = number_from_environment("VOLLEY_TEST_COUNT", usual_count);
  ASSERT_GT(count, 0U);
  std::cout << "Seeds:";
  for (std::uint64_t done = 0; done < count && !testing::Test::HasFailure(); ++done) {
    std::cout << ' ' << first + done << std::flush;
    SCOPED_TRACE("VOLLEY_TEST_SEED=" + std::to_string(first + done));
    program(first + done);
  }
  std::cout << '\n';
}

}  // namespace volley::test
