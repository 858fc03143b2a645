#include "tuner.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <set>

#include "all_trials.hpp"
#include "core/tuning_file.hpp"
#include "runtime/environment.hpp"
#include "runtime/quirks.hpp"
#include "runtime/system.hpp"
#include "sweep.hpp"

namespace volley::tools {
namespace {

using detail::trial;
using detail::tuning;
using detail::tuning_file;

constexpr int usage_error = 2;
constexpr const char* usage = R"(Usage: volley-tune [--size LOG2_ELEMENTS]... [--all] [NAME]...
Times shapes of Volley's kernels on the default device, checks their results, and keeps the fastest in the tuning file.
  --size  A size to tune for, from 1 to 31. The default is 16, 20 and 24.
  --all   Prints every shape that is tried.
  NAME    The start of a name such as scan/4: a primitive and the bytes of its elements. The default is all of them.
VOLLEY_DEVICE picks the device, and VOLLEY_TUNING names another file.
)";

struct request {
  std::set<int> log2_sizes;
  bool prints_all = false;
  bool asks_for_help = false;
  std::vector<trial> trials;
};

result<int> parse_size(std::string_view given) {
  int size = 0;
  const char* const end = std::from_chars(given.data(), given.data() + given.size(), size).ptr;
  if (end == given.data() + given.size() && size >= 1 && size <= 31) return size;
  return error(errc::invalid_argument, "--size " + std::string(given) + " is not a number from 1 to 31");
}

result<request> parse(int argc, char** argv) {
  request asked{.log2_sizes = {}, .trials = trials_to_tune()};
  std::vector<std::string> names;
  for (int at = 1; at < argc; ++at) {
    const std::string_view given = argv[at];
    if (given == "--all") {
      asked.prints_all = true;
    } else if (given == "--help" || given == "-h") {
      asked.asks_for_help = true;
    } else if (given.starts_with("--size=") || (given == "--size" && at + 1 < argc)) {
      const result<int> size = parse_size(given == "--size" ? argv[++at] : given.substr(given.find('=') + 1));
      if (!size) return size.error();
      asked.log2_sizes.insert(*size);
    } else if (given.starts_with('-')) {
      return error(errc::invalid_argument, "cannot use " + std::string(given) + '\n' + usage);
    } else {
      names.emplace_back(given);
    }
  }
  if (asked.log2_sizes.empty()) asked.log2_sizes = {16, 20, 24};

  std::string known;
  for (const trial& each : asked.trials) known += ' ' + each.name;
  for (const std::string& name : names) {
    if (std::ranges::none_of(asked.trials, [&](const trial& each) { return each.name.starts_with(name); }))
      return error(errc::invalid_argument,
                   std::string("no name starts with \"").append(name).append("\". There are:").append(known));
  }
  std::erase_if(asked.trials, [&](const trial& each) {
    return !names.empty() &&
           std::ranges::none_of(names, [&](const std::string& name) { return each.name.starts_with(name); });
  });
  return asked;
}

/// A row stands for sizes within a factor of four. Far enough up or down, a shape's merit no longer changes.
tuning around(tuning row, int log2_size) {
  const std::size_t size = std::size_t{1} << log2_size;
  row.min_elements = log2_size <= 16 ? 0 : size / 4 + 1;
  row.max_elements = log2_size >= 24 ? detail::unbounded : size * 4;
  return row;
}

void print(const attempt& tried, int log2_size, const std::string& note) {
  const auto [group, items, per_unit] = tried.row.best;
  std::cout << "{\"" << tried.row.kernel << "\", " << name_of(tried.row.kernels) << ", " << tried.row.element_bytes
            << ", 1 << " << log2_size << ", {" << group << ", " << items << ", " << per_unit << "}},  // " << note
            << ' ' << std::fixed << std::setprecision(4) << tried.seconds * 1e3 << " ms"
            << std::endl;  // NOLINT(performance-avoid-endl)
}

/// Other runs may have written the file meanwhile.
error keep(const std::filesystem::path& path, const detail::device_facts& device, std::span<const tuning> rows) {
  result<tuning_file> file = tuning_file::read(path);
  if (!file) return file.error();
  file->put(device, rows);
  return file->write(path);
}

/// Gives the exit status, which is that of success if every sweep had a right result, and none a wrong one.
result<int> sweep_all(const request& asked, const command_queue& queue, const std::filesystem::path& path) {
  const bool is_terminal = detail::errors_go_to_terminal();
  bool all_right = true;
  std::size_t number = 0;
  for (const trial& what : asked.trials) {
    for (const int log2_size : asked.log2_sizes) {
      const std::string step = '[' + std::to_string(++number) + '/' +
                               std::to_string(asked.trials.size() * asked.log2_sizes.size()) + "] " + what.name +
                               " at 2^" + std::to_string(log2_size);
      const auto show = [&](const attempt& tried, std::size_t done, std::size_t all) {
        all_right = all_right && tried.wrong.empty();
        if (asked.prints_all || !tried.wrong.empty())
          print(tried, log2_size, tried.wrong.empty() ? "tried:" : "WRONG RESULT: " + tried.wrong + ',');
        if (is_terminal && !asked.prints_all) std::cerr << step << ": shape " << done << " of " << all << '\r';
      };
      const result<attempt> best = sweep(queue, what, std::size_t{1} << log2_size, show);
      all_right = all_right && best;
      if (is_terminal) std::cerr << "\33[K";
      if (!best) {
        std::cerr << step << ": " << best.error().message() << '\n';
      } else if (path.empty()) {
        print(*best, log2_size, what.name + ':');
      } else {
        // Each is kept at once, so that an interrupted run has not been in vain.
        if (error failure =
                keep(path, detail::facts_of(queue.device().native()), std::array{around(best->row, log2_size)}))
          return failure;
        std::cerr << step << ": " << best->row.best.group << " x " << best->row.best.items << ", "
                  << best->seconds * 1e3 << " ms\n";
      }
    }
  }
  return all_right ? EXIT_SUCCESS : EXIT_FAILURE;
}

result<int> run(const request& asked, destination to) {
  const device chosen = default_device();
  if (chosen.error()) return chosen.error();
  const detail::device_facts& facts = detail::facts_of(chosen.native());
  if (error defect = known_defect(facts)) return defect;
  const result<detail::kernel_choice> kernels = choose_kernels(facts);
  if (!kernels) return kernels.error();
  const command_queue queue = plain_queue(facts, *kernels);
  if (queue.error()) return queue.error();

  const std::filesystem::path path = to == destination::source ? "" : tuning_file::chosen_path();
  if (to == destination::source) {
    std::cout << "// " << facts.name << '\n';
  } else if (path.empty()) {
    return error(errc::invalid_argument, "there is no tuning file to write: name one with VOLLEY_TUNING");
  } else {
    if (error failure = keep(path, facts, {})) return failure;
    std::cerr << "Tuning the " << name_of(kernels->first) << " kernels on " << facts.name << ", into "
              << detail::printable(path) << '\n';
  }
  return sweep_all(asked, queue, path);
}

}  // namespace

int tune(int argc, char** argv, destination to) {
  const result<request> asked = parse(argc, argv);
  if (asked && asked->asks_for_help) return std::cout << usage, EXIT_SUCCESS;
  const result<int> status = asked ? run(*asked, to) : asked.error();
  if (!status) std::cerr << "volley-tune: " << status.error().message() << '\n';
  return asked ? status.value_or(EXIT_FAILURE) : usage_error;
}

}  // namespace volley::tools
