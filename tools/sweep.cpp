#include "sweep.hpp"

#include <algorithm>
#include <chrono>
#include <span>

#include "core/tuning_file.hpp"
#include "primitive/tuning_table.hpp"

namespace volley::tools {
namespace {

using detail::shape;
using detail::tuning;

/// A shape must beat the library's own by more than a clock's noise.
constexpr double least_gain = 1.02;

/// The library's rows for the first of the trial's kernels that the context would run.
std::vector<tuning> rows_of(const detail::trial& what, const detail::context_state& context) {
  std::vector<tuning> rows;
  for (const std::string_view kernel : what.kernels) {
    rows.clear();
    std::ranges::copy_if(detail::tuning_table(), std::back_inserter(rows),
                         [&](const tuning& row) { return row.kernel == kernel; });
    if (std::ranges::count(rows, context.kernels.first, &tuning::kernels) != 0) break;
  }
  return rows;
}

/// `given` comes first.
std::vector<shape> shapes_around(const shape& given) {
  std::vector<shape> shapes{given};
  for (const std::size_t group : {given.group, given.group / 2, given.group * 2}) {
    for (const std::size_t tenths : {5U, 7U, 10U, 14U, 20U})
      shapes.push_back({group, std::max<std::size_t>((given.items * tenths + 5) / 10, 1), given.per_unit});
  }
  for (const std::size_t per_unit :
       {(given.per_unit + 1) / 2, given.per_unit * 4 / 3, given.per_unit * 2, given.per_unit * 4})
    shapes.push_back({given.group, given.items, per_unit});
  return shapes;
}

/// While it lives, the library uses the row.
class trying {
 public:
  explicit trying(const tuning& row) { detail::override_tuning({&row, 1}); }
  trying(const trying&) = delete;
  trying& operator=(const trying&) = delete;
  ~trying() { detail::override_tuning({}); }
};

/// Those that the file can hold and the device would take as they are, each once.
std::vector<tuning> candidates(const detail::trial& what, const detail::context_state& context, std::size_t size) {
  const std::vector<tuning> own = rows_of(what, context);
  const auto in_effect = [&] { return tuned_shape(own, context.kernels.first, context, what.element_bytes, size, 0); };
  std::vector<tuning> rows;
  for (const shape& form : shapes_around(in_effect())) {
    tuning row{own.front().kernel, context.kernels.first, what.element_bytes, detail::unbounded, form};
    const trying scope(row);
    row.best = in_effect();
    if (may_be_stored(row) && std::ranges::count(rows, row.best, &tuning::best) == 0) rows.push_back(row);
  }
  return rows;
}

double median_seconds(const detail::trial_run& run) {
  using clock = std::chrono::steady_clock;
  const clock::time_point deadline = clock::now() + std::chrono::milliseconds(50);
  std::vector<double> samples;
  while (samples.size() < 5 || (samples.size() < 101 && clock::now() < deadline)) {
    run.restore();
    const clock::time_point began = clock::now();
    if (!run.call()) return 0;
    samples.push_back(std::chrono::duration<double>(clock::now() - began).count());
  }
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

}  // namespace

result<attempt> sweep(const command_queue& queue, const detail::trial& what, std::size_t size,
                      const std::function<void(const attempt&, std::size_t, std::size_t)>& tried) {
  const detail::trial_run run = what.prepare(queue, size);
  const std::vector<tuning> rows = candidates(what, *detail::inside::state(queue.context()), size);
  result<attempt> best = error(errc::unsupported, "the device ran no shape as it is");
  double to_beat = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    attempt next{rows[index]};
    const trying scope(next.row);
    run.restore();
    const result<call_report> done = run.call();
    if (!done && !best) best = done.error();
    const double seconds = done && !done->fell_back ? median_seconds(run) : 0;
    if (seconds > 0) next.wrong = run.difference();
    if (next.wrong.empty()) next.seconds = seconds;
    tried(next, index + 1, rows.size());
    if (next.seconds == 0 || (best && next.seconds >= to_beat)) continue;
    to_beat = next.seconds / (index == 0 ? least_gain : 1);
    best = next;
  }
  return best;
}

}  // namespace volley::tools
