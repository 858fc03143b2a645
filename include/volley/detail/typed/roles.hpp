#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

// The parameters of an algorithm, as its declaration spells them.
namespace volley::detail {

enum class role : std::uint8_t {
  pass,    ///< A range, which may be filtered, or `first, last`.
  in,      ///< The same, and not filtered.
  inout,   ///< The same, and writable.
  middle,  ///< Follows those: `range, middle` or `first, middle, last`. The body gets the part before it.
  from,    ///< A range, or an iterator that stands for all that follows it.
  to,      ///< The same, and writable.
  // These are handed on as they are.
  value,            ///< A host value, a future, or an expression of those.
  unary_function,   ///< A function of one element.
  binary_function,  ///< A function of two.
  other,
};

/// From a text such as "in, to, [value, binary]". Those from the bracket on may be left out.
struct role_list {
  consteval role_list(const char* text) {
    constexpr std::array<std::string_view, 10> names{"pass", "in",    "inout", "middle", "from",
                                                     "to",   "value", "unary", "binary", "other"};
    bool are_optional = false;
    for (std::string_view rest = text; !rest.empty(); ++size) {
      are_optional = are_optional || rest.front() == '[';
      rest.remove_prefix(rest.front() == '[' ? 1 : 0);
      const std::string_view name = rest.substr(0, rest.find_first_of(",]"));
      const auto number = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
      static_cast<void>(names.at(number));  // An unknown role stops the compiler here.
      packed |= std::uint64_t{number} << 4 * size;
      required += are_optional ? 0 : 1;
      rest.remove_prefix(std::min(name.size() + 2, rest.size()));
    }
  }

  constexpr role operator[](std::size_t index) const { return static_cast<role>(packed >> 4 * index & 15U); }

  /// The number of roles up to the last range.
  [[nodiscard]] constexpr std::size_t leading() const {
    std::size_t number = size;
    while (number > 0 && (*this)[number - 1] > role::to) --number;
    return number;
  }

  std::uint64_t packed = 0;
  std::size_t size = 0;
  std::size_t required = 0;
};

enum class category : std::uint8_t { range, position, other };

/// The arguments that make up each of the leading roles.
struct match {
  static constexpr std::size_t most_roles = 16;

  bool found = true;
  std::array<std::size_t, most_roles> first{};
  /// Of a pair of positions. Otherwise the same as `first`.
  std::array<std::size_t, most_roles> last{};
  /// Where the other arguments start.
  std::size_t rest = 0;
};

template <std::size_t N>
constexpr match match_roles(const role_list& roles, const std::array<category, N>& given) {
  match result;
  std::size_t& at = result.rest;
  const auto is = [&](std::size_t index, category wanted) { return index < N && given[index] == wanted; };
  for (std::size_t which = 0; which < roles.leading(); ++which) {
    const role wanted = roles[which];
    bool fits = at < N && (wanted > role::to || given[at] != category::other);
    result.first[which] = result.last[which] = at;
    if (wanted == role::middle) {
      const bool is_between = result.last[which - 1] != result.first[which - 1];
      fits = is(at, category::position);
      result.first[which] = result.first[which - 1];
      if (is_between) std::swap(result.last[which - 1], result.last[which]);
    } else if (wanted <= role::inout && !is(at, category::range)) {
      fits = is(at, category::position) && is(at + 1, category::position);
      result.last[which] = ++at;
    }
    result.found = result.found && fits;
    ++at;
  }
  return result;
}

}  // namespace volley::detail
