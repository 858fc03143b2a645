// The rows of the algorithms that group, expand and join.
#include <algorithm>
#include <numeric>
#include <vector>

#include "algorithm/inputs.hpp"

namespace volley::test {
namespace {

ROW(reduce_by_index) {
  auto& values = t.input();
  for (const std::size_t groups : {std::size_t{6}, std::size_t{1000}, t.size + 1}) {
    auto& indices = t.input(groups - 1);
    auto& sums = t.place(t.numbers(groups, 9));
    t.expect(reduce_by_index(values.first, values.last, indices.first, sums.all()));
    for (std::size_t i = 0; i < t.size; ++i) sums.begin()[indices[i]] += values[i];
  }
}

ROW(expand) {
  std::vector<int> numbers = t.numbers(t.size, 3);
  if (t.size > 0) numbers[t.pick(t.size - 1)] = static_cast<int>(t.pick(2 * t.size));
  auto& counts = t.place(numbers);
  auto& out = t.output(std::reduce(numbers.begin(), numbers.end(), std::size_t{0}) + t.pick(2));
  auto end = out.begin();
  for (std::size_t i = 0; i < t.size; ++i) {
    for (int j = 0; j < counts[i]; ++j) *end++ = static_cast<int>(7 * i) + j;
  }
  t.expect(expand(counts.first, counts.last, out.first, 7U * _1 + _2), out.at(end));
}

ROW(join) {
  const std::size_t others = t.pick(2 * t.size);
  auto& left = t.input(t.size);
  auto& right = t.place(t.numbers(others, t.size));
  std::vector<std::vector<int>> rows_with(t.size + 1);
  for (std::size_t j = 0; j < others; ++j) rows_with.begin()[right[j]].push_back(static_cast<int>(j));
  std::size_t pairs = 0;
  for (const int key : left) pairs += rows_with.begin()[key].size();

  auto& left_rows = t.output(pairs + 1);
  auto& right_rows = t.output(pairs + 1);
  for (std::size_t i = 0, at = 0; i < t.size; ++i) {
    for (const int j : rows_with.begin()[left[i]])
      std::tie(left_rows[at], right_rows[at]) = std::pair(static_cast<int>(i), j), ++at;
  }
  t.expect(join(left.all(), right.all(), left_rows.first, right_rows.first),
           {left_rows.first + steps(pairs), right_rows.first + steps(pairs)});
  t.expect(sort(views::zip(subrange(left_rows.first, left_rows.first + steps(pairs)), right_rows.all())));
}

}  // namespace
}  // namespace volley::test
