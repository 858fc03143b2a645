#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <utility>

namespace volley::detail {

/// All that decides a program's source, or a plan, and nothing that does not. It owns no memory of the device and has
/// none of the user's values, so it is the key of both caches.
class structure {
 public:
  void add(std::uint64_t word) { words_.push_back(word); }
  /// Of something that lives as long as the process.
  void add_address(const void* address) { add(reinterpret_cast<std::uintptr_t>(address)); }
  /// The text itself, since its address may be in a plug-in that gets unloaded.
  void add_text(const char* text) {
    std::uint64_t word = 0;
    for (; *text != '\0'; ++text) {
      word = word << 8U | static_cast<unsigned char>(*text);
      if (word >> 56U != 0) add(std::exchange(word, 0));
    }
    add(word);
  }

  [[nodiscard]] std::size_t size() const { return words_.size(); }

  [[nodiscard]] structure first(std::size_t words) const {
    structure start;
    start.words_.assign(words_.data(), words_.data() + words);
    return start;
  }

  bool operator==(const structure& other) const {
    return words_.size() == other.words_.size() &&
           std::memcmp(words_.data(), other.words_.data(), words_.size() * sizeof(std::uint64_t)) == 0;
  }

  // Every call pays for this, and `std::hash` of the bytes takes three times as long.
  friend std::size_t hash_value(const structure& key) {
    return std::accumulate(key.words_.data(), key.words_.data() + key.words_.size(), std::size_t{0},
                           [](std::size_t hash, std::uint64_t word) { return hash * 1'000'003 + word; });
  }

 private:
  boost::container::small_vector<std::uint64_t, 128> words_;
};

}  // namespace volley::detail
