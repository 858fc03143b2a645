// Compiles with a Clang of version OLDEST or later that can use the standard library's ranges.
#include <chrono>
#include <ranges>

static_assert(__clang_major__ >= OLDEST);
static_assert(std::ranges::random_access_range<decltype(std::views::iota(0, 2) | std::views::reverse)>);
