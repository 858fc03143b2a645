// What the manual lets a program know about its arrays: their values, and the failures that mark them.
#pragma once

#include <bitset>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include <volley/volley.hpp>

#include "generated/operations.hpp"

namespace volley::test {

/// Whether something fails: with which codes it may, and whether it must.
struct prospect {
  std::bitset<16> codes;
  bool is_certain = false;

  static prospect of(errc code, bool is_certain) { return {1U << static_cast<unsigned>(code), is_certain}; }
  static prospect of(const error& seen) { return seen ? of(static_cast<errc>(seen.code().value()), true) : prospect{}; }

  [[nodiscard]] bool is_open() const { return codes.any() && !is_certain; }
  [[nodiscard]] prospect if_needed(bool is_needed) const { return {codes, is_certain && is_needed}; }
  [[nodiscard]] bool allows(const error& seen) const { return seen ? (codes & of(seen).codes).any() : !is_certain; }

  bool operator==(const prospect&) const = default;
  prospect& operator|=(const prospect& other) { return *this = {codes | other.codes, is_certain || other.is_certain}; }

  [[nodiscard]] std::string text() const {
    std::string listed = codes.none() ? "succeeds" : is_certain ? "fails:" : "may fail:";
    for (int code = 0; code < static_cast<int>(codes.size()); ++code) {
      if (codes[code]) listed += " <" + error_category().message(code) + ">";
    }
    return listed;
  }
};

struct stretch {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool overlaps(const stretch& other) const { return begin < other.end && other.begin < end; }
};

/// The elements of an array that a call touches, and those that it could for all that the host knows.
struct reach {
  stretch exact;
  stretch bounds;
};

class array_model {
 public:
  /// A plain host range has no marks, since nothing of it outlives a call.
  array_model(const words& values, bool takes_marks)
      : values_(values.begin(), values.end()), marks_(values.size()), takes_marks_(takes_marks) {}

  /// Empty where the value is unspecified.
  [[nodiscard]] std::span<const std::optional<word>> values(const stretch& part) const {
    return std::span(values_).subspan(part.begin, part.size());
  }

  [[nodiscard]] prospect marks(const reach& read) const {
    prospect all;
    for (std::size_t i = read.bounds.begin; i < read.bounds.end; ++i)
      all |= marks_[i].if_needed(read.exact.overlaps({i, i + 1}));
    return all;
  }

  /// What `written` does not cover of the exact part becomes unspecified.
  void succeed(const reach& part, const words& written) {
    for (std::size_t i = part.bounds.begin; i < part.bounds.end; ++i) marks_[i].is_certain = false;
    for (std::size_t i = 0; i < part.exact.size(); ++i) {
      values_[part.exact.begin + i] = i < written.size() ? std::optional(written[i]) : std::nullopt;
      if (i < written.size()) marks_[part.exact.begin + i] = {};
    }
  }

  void fail(const reach& part, const prospect& why) {
    for (std::size_t i = part.bounds.begin; i < part.bounds.end; ++i) {
      values_[i].reset();
      if (takes_marks_) marks_[i] = {marks_[i].codes | why.codes, why.is_certain && part.exact.overlaps({i, i + 1})};
    }
  }

  void clear_marks() { marks_.assign(marks_.size(), {}); }

 private:
  std::vector<std::optional<word>> values_;
  std::vector<prospect> marks_;
  bool takes_marks_;
};

}  // namespace volley::test
