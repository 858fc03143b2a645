#pragma once

#include <cstddef>
#include <ostream>
#include <vector>

#include <boost/describe/class.hpp>

#include "algorithm/table.hpp"

namespace volley::test {

inline std::ptrdiff_t steps(std::size_t count) { return static_cast<std::ptrdiff_t>(count); }

/// A padded struct whose `tag` tells equal keys apart.
struct record {
  char key;
  double tag;

  bool operator==(const record&) const = default;
  friend std::ostream& operator<<(std::ostream& to, const record& shown) {
    return to << +shown.key << '/' << shown.tag;
  }
};
BOOST_DESCRIBE_STRUCT(record, (), (key, tag))

inline constexpr auto device_by_key = [](auto left, auto right) { return left[&record::key] < right[&record::key]; };
inline bool by_key(const record& left, const record& right) { return left.key < right.key; }

inline std::vector<record> records(trial& t, std::size_t n, std::size_t most = 99) {
  std::vector<record> values(n);
  for (record& value : values) value = {static_cast<char>(t.pick(most)), static_cast<double>(t.pick(1 << 30))};
  return values;
}

inline std::vector<record> sorted_records(trial& t, std::size_t n, std::size_t most = 99) {
  std::vector<record> values = records(t, n, most);
  std::vector<char> keys(n);
  for (char& key : keys) key = static_cast<char>(t.pick(most));
  std::sort(keys.begin(), keys.end());
  for (std::size_t i = 0; i < n; ++i) values[i].key = keys[i];
  return values;
}

/// `n` rising numbers. From one call to the next, runs are one element long or thousands.
template <class T = int>
std::vector<T> rising(trial& t, std::size_t n) {
  std::vector<T> values(n);
  const std::size_t rarity = std::size_t{1} << 4 * t.pick(3);
  std::size_t value = 0;
  for (T& each : values) each = static_cast<T>(value += t.pick(rarity) == 0 ? 1 + t.pick(2) : 0);
  return values;
}

}  // namespace volley::test
