#include "core/tuning_file.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <volley/detail/ir/count.hpp>

#include "runtime/environment.hpp"

namespace volley::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format_name = "volley-tuning";
constexpr std::string_view format_version = "1";
constexpr std::string_view columns = "kernels kernel bytes from to group items per_unit";
constexpr std::size_t most_file_bytes = std::size_t{1} << 20U;
/// A name that has been released stays here, even if its kernel goes.
constexpr auto kernel_names =
    std::to_array<std::string_view>({"map", "reduce", "scan", "scan_spans", "select", "reduce_runs", "merge",
                                     "merge_sort", "radix_sweep", "radix_sort"});
constexpr std::array families{family::subgroup, family::portable, family::cpu};

error mistake(const std::string& what) { return {errc::invalid_argument, what}; }

/// Spaces and control characters part them, so that a device's name is one line whatever its driver says.
std::vector<std::string> words_of(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

std::string heading_of(const device_facts& device) { return boost::join(words_of("device " + device.name), " "); }

/// Empty if there is nothing.
std::string flaw_of(const tuning& row) {
  const auto [group, items, per_unit] = row.best;
  const bool on_cpu = row.kernels == family::cpu;
  if (row.element_bytes == 0) return "an element has at least one byte";
  if (row.min_elements > row.max_elements) return "\"from\" is greater than \"to\"";
  if (on_cpu && group != 1) return "the group of a cpu kernel is 1";
  if (!on_cpu && (!std::has_single_bit(group) || group < 32 || group > 1024))
    return "a group is a power of two from 32 to 1024";
  if (items == 0 || items > (on_cpu ? 1U << 24U : 128U))
    return on_cpu ? "items are from 1 to 16777216" : "items are from 1 to 128";
  return per_unit > 1024 ? "per_unit is at most 1024" : "";
}

result<tuning> parse_row(const std::vector<std::string>& words) {
  std::array<std::size_t, 6> numbers{};
  if (words.size() != 2 + numbers.size())
    return mistake("a row has the 8 columns \"" + std::string(columns) + "\", not " + std::to_string(words.size()));
  const auto kernels = std::ranges::find(families, words[0], name_of);
  if (kernels == families.end()) return mistake("\"" + words[0] + "\" is not subgroup, portable or cpu");
  const auto kernel = std::ranges::find(kernel_names, words[1]);
  if (kernel == kernel_names.end()) return mistake("\"" + words[1] + "\" is not a kernel that can be tuned");
  for (std::size_t column = 0; column < numbers.size(); ++column) {
    const std::string word = column == 2 && words[4] == "any" ? std::to_string(unbounded) : words[column + 2];
    const auto [end, trouble] = std::from_chars(word.data(), word.data() + word.size(), numbers.at(column));
    if (trouble != std::errc() || end != word.data() + word.size()) return mistake("\"" + word + "\" is not a count");
  }
  const auto [bytes, from, to, group, items, per_unit] = numbers;
  const tuning row{*kernel, *kernels, bytes, to, {group, items, per_unit}, from};
  const std::string flaw = flaw_of(row);
  return flaw.empty() ? result<tuning>(row) : mistake(flaw);
}

std::string text_of(const tuning& row) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << name_of(row.kernels) << ' ' << row.kernel << ' ' << row.element_bytes << ' ' << row.min_elements << ' '
       << (row.max_elements == unbounded ? "any" : std::to_string(row.max_elements)) << ' ' << row.best.group << ' '
       << row.best.items << ' ' << row.best.per_unit;
  return text.str();
}

error check_version(const std::vector<std::string>& words) {
  const std::string expected = std::string(format_name) + ' ' + std::string(format_version);
  if (words.size() != 2 || words[0] != format_name) return mistake("a tuning file starts with \"" + expected + '"');
  if (words[1] == format_version) return {};
  return mistake("the format's version is " + words[1] + ", and this Volley reads " + std::string(format_version));
}

result<std::string> contents_of(const fs::path& path) {
  // Windows would only say that permission is denied.
  if (std::error_code unknown; fs::is_directory(path, unknown)) return mistake("is a directory");
  std::string text(most_file_bytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!file && !file.eof()) return mistake("cannot be read: " + std::generic_category().message(errno));
  text.resize(static_cast<std::size_t>(file.gcount()));
  if (text.size() > most_file_bytes) return mistake("is larger than 1 MiB, the most for a tuning file");
  if (text.find('\0') != std::string::npos) return mistake("has null bytes, as in UTF-16: save it as UTF-8");
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

}  // namespace

fs::path tuning_file::chosen_path() {
  return user_path("VOLLEY_TUNING", "XDG_CONFIG_HOME", ".config", "volley/tuning");
}

result<tuning_file> tuning_file::read(const fs::path& path) {
  tuning_file file;
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return file;
  result<std::string> text = contents_of(path);
  if (!text) return mistake("the tuning file " + printable(path) + ' ' + text.error().message());
  if (text->find('\n') == std::string::npos) std::ranges::replace(*text, '\r', '\n');

  std::istringstream lines(*text);
  bool has_version = false;
  for (line next; std::getline(lines, next.text); file.lines_.push_back(next)) {
    boost::trim_right(next.text);
    next.row.reset();
    std::vector<std::string> words = words_of(next.text);
    if (words.empty() || words[0].starts_with('#')) continue;
    error failure;
    if (!std::exchange(has_version, true)) {
      failure = check_version(words);
    } else if (words[0] == "device") {
      next.device = boost::join(words, " ");
    } else {
      words.erase(std::ranges::find_if(words, [](const std::string& word) { return word.starts_with('#'); }),
                  words.end());
      const result<tuning> row = parse_row(words);
      failure = row && next.device.empty() ? mistake("a row needs a line \"device NAME\" before it") : row.error();
      if (row) next.row = *row;
    }
    if (failure)
      return mistake(printable(path) + ':' + std::to_string(file.lines_.size() + 1) + ": " + failure.message());
  }
  return file;
}

std::vector<tuning> tuning_file::rows_for(const device_facts& device) const {
  const std::string heading = heading_of(device);
  std::vector<tuning> rows;
  for (const line& each : lines_) {
    if (each.row && each.device == heading) rows.push_back(*each.row);
  }
  return rows;
}

void tuning_file::put(const device_facts& device, std::span<const tuning> rows) {
  const std::string heading = heading_of(device);
  if (std::ranges::none_of(lines_,
                           [](const line& each) { return boost::trim_left_copy(each.text).starts_with(format_name); }))
    lines_.insert(lines_.begin(),
                  {{std::string(format_name) + ' ' + std::string(format_version)}, {"# " + std::string(columns)}});
  if (std::ranges::count(lines_, heading, &line::device) == 0) lines_.push_back({heading, heading});
  for (const tuning& row : rows) {
    std::erase_if(lines_, [&](const line& old) {
      return old.row && old.device == heading && old.row->kernels == row.kernels && old.row->kernel == row.kernel &&
             old.row->element_bytes == row.element_bytes && row.min_elements <= old.row->min_elements &&
             old.row->max_elements <= row.max_elements;
    });
    lines_.insert(std::ranges::find(lines_.rbegin(), lines_.rend(), heading, &line::device).base(),
                  {text_of(row), heading, row});
  }
}

error tuning_file::write(const fs::path& path) const {
  std::error_code trouble;
  // A link is followed, not replaced.
  const fs::path target = fs::weakly_canonical(fs::absolute(path, trouble), trouble);
  if (!trouble) fs::create_directories(target.parent_path(), trouble);
  const fs::path draft = fs::path(target) += ".draft" + std::to_string(std::random_device()());
  if (!trouble) {
    std::ofstream file(draft, std::ios::binary);
    for (const line& each : lines_) file << each.text << '\n';
    if (!file.flush()) trouble.assign(errno, std::generic_category());
  }
  if (!trouble) fs::rename(draft, target, trouble);
  if (!trouble) return {};
  const error failure = mistake("cannot write " + printable(path) + ": " + trouble.message());
  fs::remove(draft, trouble);
  return failure;
}

result<std::vector<tuning>> stored_tuning(const device_facts& device) {
  const fs::path path = tuning_file::chosen_path();
  std::error_code ignored;
  if (is_switched_on("VOLLEY_TUNING") && !fs::exists(path, ignored))
    return mistake("VOLLEY_TUNING=\"" + printable(path) + "\" names no file");
  const result<tuning_file> file = tuning_file::read(path);
  return file ? result<std::vector<tuning>>(file->rows_for(device)) : file.error();
}

bool may_be_stored(const tuning& row) {
  return std::ranges::count(kernel_names, row.kernel) != 0 && flaw_of(row).empty();
}

}  // namespace volley::detail
