#include "primitive/stencil/median.hpp"

#include <array>
#include <vector>

#include <volley/core/element.hpp>

// Whole lists are sorted and merged here, but only what the median depends on reaches a kernel.
namespace volley::detail {
namespace {

using sorted_terms = std::vector<term>;

sorted_terms every_other(const sorted_terms& all, std::size_t first) {
  sorted_terms some;
  for (std::size_t at = first; at < all.size(); at += 2) some.push_back(all[at]);
  return some;
}

/// Batcher's odd-even merge.
sorted_terms merged_pair(const sorted_terms& left, const sorted_terms& right) {
  if (left.empty() || right.empty()) return left.empty() ? right : left;
  if (left.size() + right.size() == 2) return {minimum(left[0], right[0]), maximum(left[0], right[0])};
  const sorted_terms even = merged_pair(every_other(left, 0), every_other(right, 0));
  const sorted_terms odd = merged_pair(every_other(left, 1), every_other(right, 1));
  sorted_terms all{even[0]};
  for (std::size_t at = 0; all.size() < even.size() + odd.size(); ++at) {
    if (at < odd.size() && at + 1 < even.size()) {
      all.insert(all.end(), {minimum(odd[at], even[at + 1]), maximum(odd[at], even[at + 1])});
    } else {
      all.push_back(at < odd.size() ? odd[at] : even[at + 1]);
    }
  }
  return all;
}

sorted_terms merged_lists(std::span<const sorted_terms> lists) {
  if (lists.size() <= 1) return lists.empty() ? sorted_terms() : lists[0];
  return merged_pair(merged_lists(lists.first(lists.size() / 2)), merged_lists(lists.subspan(lists.size() / 2)));
}

/// Each way to take a half and one from the starts of the two has a greatest, and the median is the least of those.
term median_of_both(const sorted_terms& many, const sorted_terms& few) {
  if (many.empty()) return few[few.size() / 2];
  const std::size_t rank = (many.size() + few.size()) / 2;
  term least = many[rank];
  for (std::size_t at = 0; at < few.size(); ++at)
    least = minimum(least, at < rank ? maximum(few[at], many[rank - 1 - at]) : few[at]);
  return least;
}

}  // namespace

term median_of_box(const triple& radius, const positional& load) {
  const auto offsets = [&](std::size_t axis) {
    std::vector<term> all;
    const auto most = static_cast<std::int64_t>(radius.at(axis));
    for (std::int64_t offset = -most; offset <= most; ++offset) all.push_back(literal(type_of<std::int64_t>(), offset));
    return all;
  };
  std::vector<sorted_terms> rows;
  for (const term& y : offsets(1)) {
    for (const term& z : offsets(0)) {
      std::vector<sorted_terms> pixels;
      for (const term& x : offsets(2)) pixels.push_back({load(std::array{z, y, x})});
      rows.push_back(merged_lists(pixels));
    }
  }
  return median_of_both(merged_lists(std::span(rows).first(rows.size() - 1)), rows.back());
}

}  // namespace volley::detail
