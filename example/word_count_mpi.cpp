// word_count on several ranks. Each counts the words of its own part of the file on its device. Each distinct word then
// goes to one rank, which adds up its counts, and the most frequent of each rank's go to rank 0.
// Usage: mpirun -n 4 word_count_mpi [--top N] FILE
#include <mpi.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <limits>
#include <numeric>
#include <string>
#include <string_view>
#include <system_error>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>
#include <volley/interop/mpi.hpp>

#include "word_count.hpp"
#include "word_count_input.hpp"

namespace {

int rank = 0;
int ranks = 1;

/// All ranks call this. If any has a message, the lowest prints its own and all exit.
void stop_if_any(const std::string& message, int status = 1) {
  int lowest = message.empty() ? ranks : rank;
  MPI_Allreduce(MPI_IN_PLACE, &lowest, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  if (lowest == ranks) return;
  if (lowest == rank) std::cerr << "word_count_mpi: " + message + '\n';
  MPI_Finalize();
  std::exit(status);
}

/// Where a rank's part starts: at the first space in or after its share, so that no word is cut.
off_t start_of(int part, std::FILE* file, off_t size) {
  if (part == 0) return 0;
  off_t start = size / ranks * part;
  fseeko(file, start, SEEK_SET);
  for (int byte = 0; (byte = std::getc(file)) != EOF && !is_space(byte);) ++start;
  return start;
}

std::error_code read_own_part(const std::string& path, padded_text& text) {
  std::error_code error;
  auto size = static_cast<std::int64_t>(std::filesystem::file_size(path, error));
  MPI_Bcast(&size, 1, MPI_INT64_T, 0, MPI_COMM_WORLD);  // A file that grows must still be cut alike by all.
  if (error || size < 0) return error;
  if (std::cmp_greater(size / ranks, largest_text)) return make_error_code(std::errc::file_too_large);
  const open_file file(std::fopen(path.c_str(), "rb"));
  if (!file) return last_error();

  const bool is_last = rank == ranks - 1;
  const off_t first = start_of(rank, file.get(), size);
  const off_t last = is_last ? std::max<off_t>(first, size) : start_of(rank + 1, file.get(), size);
  if (fseeko(file.get(), first, SEEK_SET) != 0) return last_error();
  const auto bytes = static_cast<std::size_t>(last - first);
  return is_last ? read_padded(file.get(), text, bytes) : read_padded(file.get(), text, bytes, bytes);
}

std::string explain(std::error_code error) {
  if (error == std::errc::file_too_large) return error.message() + " (the limit is 4 GiB for each rank)";
  return error == std::errc::not_supported ? "the ranks can only share a regular file" : error.message();
}

// Words have no fixed size, so they travel as the lines of the output.

void add_line(std::string& lines, std::uint64_t count, std::string_view spelling) {
  lines.append(std::to_string(count)).append(1, '\t').append(spelling).append(1, '\n');
}

/// Sends each rank its lines, and gives all that came.
std::string trade(const std::vector<std::string>& lines_for) {
  std::string outbox;
  std::vector<int> sent;
  for (const std::string& lines : lines_for) {
    outbox += lines;
    sent.push_back(static_cast<int>(lines.size()));
  }
  std::vector<int> received(sent.size());
  MPI_Alltoall(sent.data(), 1, MPI_INT, received.data(), 1, MPI_INT, MPI_COMM_WORLD);
  const auto coming = std::accumulate(received.begin(), received.end(), std::int64_t{0});
  const bool fits = std::max<std::int64_t>(std::ssize(outbox), coming) <= std::numeric_limits<int>::max();
  stop_if_any(fits ? "" : "a rank has over 2 GiB of distinct words: use more ranks, or a lower --top");

  const auto starts_of = [](std::vector<int> sizes) {
    std::exclusive_scan(sizes.begin(), sizes.end(), sizes.begin(), 0);
    return sizes;
  };
  std::string inbox(static_cast<std::size_t>(coming), '\0');
  MPI_Alltoallv(outbox.data(), sent.data(), starts_of(sent).data(), MPI_CHAR, inbox.data(), received.data(),
                starts_of(received).data(), MPI_CHAR, MPI_COMM_WORLD);
  return inbox;
}

/// Adds up the lines of each word, and gives those of the most frequent, in order.
std::string best_of(std::string_view lines, std::size_t top) {
  std::unordered_map<std::string_view, std::uint64_t> totals;
  while (!lines.empty()) {
    const std::size_t tab = lines.find('\t');
    const std::size_t end = lines.find('\n');
    totals[lines.substr(tab + 1, end - tab - 1)] += parse_count(lines.substr(0, tab)).value();
    lines.remove_prefix(end + 1);
  }
  std::vector<std::pair<std::string_view, std::uint64_t>> best(std::min(top, totals.size()));
  std::partial_sort_copy(totals.begin(), totals.end(), best.begin(), best.end(), [](const auto& a, const auto& b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  std::string kept;
  for (const auto& [spelling, count] : best) add_line(kept, count, spelling);
  return kept;
}

/// Unlike `std::hash`, a checksum is the same in every process.
std::size_t owner_of(std::string_view spelling) {
  boost::crc_32_type checksum;
  checksum.process_bytes(spelling.data(), spelling.size());
  return checksum.checksum() % static_cast<std::size_t>(ranks);
}

void count_file(const std::string& path, std::size_t top) {
  padded_text text;
  const std::error_code error = read_own_part(path, text);
  stop_if_any(error ? path + ": " + explain(error) : "");

  const vl::command_queue q = vl::mpi::queue(MPI_COMM_WORLD);
  stop_if_any(q.error().message());
  const vl::result<std::vector<tally>> tallies = count_words(text, std::numeric_limits<std::size_t>::max(), q);
  stop_if_any(tallies.error().message());

  std::vector<std::string> for_owners(static_cast<std::size_t>(ranks));
  for (const tally& each : *tallies) {
    const std::string_view spelling = word_of(each, text);
    add_line(for_owners[owner_of(spelling)], each.count, spelling);
  }
  std::vector<std::string> for_first(for_owners.size());
  for_first.front() = best_of(trade(for_owners), top);
  std::cout << best_of(trade(for_first), top);
  stop_if_any(std::cout.flush() ? "" : "cannot write the output");
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  opterr = rank == 0 ? 1 : 0;
  const std::string usage = "usage: mpirun -n RANKS word_count_mpi [--top N] FILE";
  const auto [path, top, wants_help, mistake] = parse_command_line(argc, argv, usage);
  stop_if_any(path == "-" ? "the ranks cannot share standard input: name a file" : mistake, 2);
  if (!wants_help) {
    count_file(path, top);
  } else if (rank == 0) {
    std::cout << usage << "\nPrints the N (default 10) most frequent words of FILE, which every rank must see.\n";
  }
  MPI_Finalize();
}
