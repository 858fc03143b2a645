// Prints the most frequent words of a file as `count<TAB>word`, ties in byte order.
// The device's work is in word_count.hpp.
#include "word_count.hpp"

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <iostream>
#include <string>
#include <system_error>
#include <vector>

#include "word_count_input.hpp"

namespace {

std::error_code read_whole(const std::string& path, padded_text& text) {
  const open_file file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  if (!file) return last_error();
  std::error_code no_size;  // as with a pipe
  const std::uintmax_t size = std::filesystem::file_size(path, no_size);
  return read_padded(file.get(), text, no_size ? 0 : size);
}

int fail(const std::string& message, int status = 1) {
  std::cerr << "word_count: " << message << '\n';
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  const std::string usage = "usage: word_count [--top N] FILE";
  const auto [path, top, wants_help, mistake] = parse_command_line(argc, argv, usage);
  if (!mistake.empty()) return fail(mistake, 2);
  if (wants_help) {
    std::cout << usage << "\nPrints the N (default 10) most frequent words of FILE; - is standard input.\n";
    return 0;
  }

  padded_text text;
  if (const std::error_code error = read_whole(path, text)) {
    return fail(path + ": " + error.message() + (error == std::errc::file_too_large ? " (the limit is 4 GiB)" : ""));
  }

  const vl::command_queue q = vl::default_queue();
  const auto began = std::chrono::steady_clock::now();
  const vl::result<std::vector<tally>> tallies = count_words(text, top, q);
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - began;
  if (!tallies) return fail(tallies.error().message());

  for (const tally& each : *tallies) std::cout << each.count << '\t' << word_of(each, text) << '\n';
  if (!std::cout.flush()) return fail("cannot write the output");
  std::cerr << q.device().name() << ": " << text.size() - 2 << " bytes in " << elapsed.count() << " ms\n";
  return 0;
}
