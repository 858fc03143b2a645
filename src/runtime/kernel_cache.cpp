#include "runtime/kernel_cache.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <mutex>
#include <random>
#include <utility>
#include <vector>

#include <boost/crc.hpp>

#include "runtime/environment.hpp"
#include "runtime/system.hpp"
#include "runtime/timeline.hpp"

namespace volley::detail::kernel_cache {
namespace {

namespace fs = std::filesystem;
using steady = std::chrono::steady_clock;

constexpr std::uintmax_t most_bytes = std::uintmax_t{256} << 20U;
constexpr const char* extension = ".volley";
/// Each keeps its program alive, and the exit has no time for more.
constexpr std::size_t most_waiting = 256;
constexpr auto most_time_at_exit = std::chrono::seconds(10);

/// Empty if the cache is off.
fs::path chosen_folder() { return user_path("VOLLEY_CACHE", "XDG_CACHE_HOME", ".cache", "volley"); }

fs::path file_for(const fs::path& folder, const std::string& key) {
  return folder / (std::to_string(std::hash<std::string>()(key)) + extension);
}

/// What a file holds before its binary.
std::string head_of(const std::string& key, std::string_view compiled) {
  boost::crc_32_type checksum;
  checksum.process_bytes(compiled.data(), compiled.size());
  return key + '\0' + std::to_string(compiled.size()) + ' ' + std::to_string(checksum.checksum()) + '\n';
}

/// Those that were used longest ago go first.
void keep_under_cap(const fs::path& folder) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (fs::directory_iterator each(folder, ignored); each != fs::directory_iterator(); each.increment(ignored)) {
    if (each->path().extension() == extension) files.emplace_back(each->last_write_time(ignored), each->path());
  }
  std::ranges::sort(files, std::greater());
  std::uintmax_t bytes = 0;
  for (const auto& [time, path] : files) {
    const std::uintmax_t size = fs::file_size(path, ignored);
    bytes += ignored ? 0 : size;
    if (bytes > most_bytes) fs::remove(path, ignored);
  }
}

bool make_private(const fs::path& folder) {
  std::error_code ignored;
  if (fs::create_directories(folder, ignored)) fs::permissions(folder, fs::perms::owner_all, ignored);
  return is_private(folder) && may_add_files_to(folder);
}

struct entry {
  fs::path folder;
  std::string key;
  std::function<std::string()> fetch;
};

void write(const entry& waiting) {
  const std::string compiled = make_private(waiting.folder) ? waiting.fetch() : "";
  if (compiled.empty()) return;
  // Other processes see the whole file or none.
  const fs::path draft = waiting.folder / ("draft" + std::to_string(std::random_device()()) + extension);
  std::error_code trouble;
  std::ofstream file(draft, std::ios::binary);
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, trouble);
  file << head_of(waiting.key, compiled) << compiled;
  file.close();
  if (file && !trouble) fs::rename(draft, file_for(waiting.folder, waiting.key), trouble);
  fs::remove(draft, trouble);
  keep_under_cap(waiting.folder);
}

class backlog {
 public:
  static backlog& only() {
    static auto& made = *new backlog;  // The exit works on it.
    return made;
  }

  void add(entry made) {
    const std::scoped_lock lock(guard_);
    if (waiting_.size() < most_waiting) waiting_.push_back(std::move(made));
  }

  /// Gives whether there was one.
  bool store_next() {
    std::unique_lock lock(guard_);
    if (waiting_.empty()) return false;
    const entry next = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    timeline::begin("build", "keep a program");
    write(next);
    timeline::end();
    return true;
  }

 private:
  std::mutex guard_;
  std::deque<entry> waiting_;
};

}  // namespace

std::optional<std::string> key_for(const device_facts& device, const std::string& source, const std::string& options) {
  if (chosen_folder().empty()) return std::nullopt;
  return "Volley kernel 1\n" + device.vendor + '\n' + device.name + '\n' + device.driver + '\n' + options + '\n' +
         source;
}

std::optional<std::string> load(const std::string& key) {
  const fs::path folder = chosen_folder();
  const fs::path path = file_for(folder, key);
  std::error_code trouble;
  // A binary is code that this process will run.
  if (!is_private(folder) || !is_private(path) || fs::file_size(path, trouble) > most_bytes) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  const std::string contents(std::istreambuf_iterator<char>(file), {});
  std::string compiled = contents.substr(std::min(contents.find('\n', key.size()), contents.size() - 1) + 1);
  if (compiled.empty() || contents != head_of(key, compiled) + compiled) return std::nullopt;
  fs::last_write_time(path, fs::file_time_type::clock::now(), trouble);
  return compiled;
}

void store_at_exit(std::string key, std::function<std::string()> fetch) {
  backlog::only().add({chosen_folder(), std::move(key), std::move(fetch)});
}

void store(std::string key, const std::string& contents) {
  write({chosen_folder(), std::move(key), [&] { return contents; }});
}

void store_waiting() {
  const steady::time_point deadline = steady::now() + most_time_at_exit;
  while (steady::now() < deadline && backlog::only().store_next()) {
  }
}

}  // namespace volley::detail::kernel_cache
