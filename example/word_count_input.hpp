// The command line and the file of word_count and word_count_mpi.
#pragma once

#include <getopt.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "word_count.hpp"

struct command_line {
  std::string path;
  std::size_t top = 10;
  bool wants_help = false;
  /// Empty if it is valid.
  std::string mistake;
};

inline std::optional<std::size_t> parse_count(std::string_view text) {
  std::size_t count = 0;
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, count);
  return error == std::errc{} && end == last ? std::optional(count) : std::nullopt;
}

inline command_line parse_command_line(int argc, char** argv, const std::string& usage) {
  const option options[] = {{"top", required_argument, nullptr, 't'}, {"help", no_argument, nullptr, 'h'}, {}};
  command_line given;
  for (int flag = 0; (flag = getopt_long(argc, argv, "h", options, nullptr)) != -1;) {
    if (flag == 'h') {
      given.wants_help = true;
    } else if (flag != 't') {
      given.mistake = usage;
    } else if (const auto count = parse_count(optarg)) {
      given.top = *count;
      continue;
    } else {
      given.mistake = "--top takes a whole number from 0 to 2^64 - 1, not '" + std::string(optarg) + "'";
    }
    return given;
  }
  if (optind == argc - 1) {
    given.path = argv[optind];
  } else {
    given.mistake = usage;
  }
  return given;
}

struct file_closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using open_file = std::unique_ptr<std::FILE, file_closer>;

inline std::error_code last_error() { return {errno, std::generic_category()}; }

/// Reads to the end of the file, or `most` bytes. It reserves room for `expected`.
inline std::error_code read_padded(std::FILE* file, padded_text& text, std::uintmax_t expected,
                                   std::size_t most = std::numeric_limits<std::size_t>::max()) {
  if (expected > largest_text) return make_error_code(std::errc::file_too_large);
  text.reserve(expected + 2);
  text.assign(1, ' ');
  std::array<std::uint8_t, 1 << 16> chunk;
  while (const std::size_t n = std::fread(chunk.data(), 1, std::min(chunk.size(), most - (text.size() - 1)), file)) {
    if (text.size() - 1 + n > largest_text) return make_error_code(std::errc::file_too_large);
    text.insert(text.end(), chunk.data(), chunk.data() + n);
  }
  if (std::ferror(file)) return last_error();
  text.push_back(' ');
  return {};
}
