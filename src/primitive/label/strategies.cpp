#include <bit>

#include "primitive/label/label.hpp"
#include "primitive/label/tuning.hpp"
#include "primitive/scan/scan.hpp"

namespace volley::detail {
namespace {

constexpr std::size_t word_pixels = 32;

/// The most segments in a word: one for every two pixels, and one more for each row that starts between two such.
std::size_t most_segments(std::size_t width) {
  return word_pixels / 2 + (width % 2 != 0 ? divide_up(word_pixels / 2, width) : 0);
}

void label_by_trees(planner& steps, const label_job& job) {
  const bool on_cpu = steps.kernels() == family::cpu;
  const type& word = unsigned_type(4);
  const std::size_t size = job.in.size().high();
  const shape form = steps.tuned(label_tuning, word.size, size);
  // Kernels take groups of one for a CPU's.
  if (!on_cpu && form.group == 1) return steps.too_large("a group has only one work-item");
  const std::size_t all_words = divide_up(size, word_pixels);
  const std::size_t span_words = on_cpu ? divide_up(all_words, looping_groups(form, steps.device(), size)) : 1;
  const std::size_t spans = divide_up(all_words, span_words);
  const std::size_t sharers = on_cpu ? 1 : std::bit_floor(form.items);
  const std::size_t slots = most_segments(job.width);
  const auto described = [&](const char* file) {
    recipe description(file);
    description.uniform("pixel_count", setting(word, size)).uniform("slots", setting(word, slots));
    return description;
  };

  const storage_ptr words = steps.scratch(all_words * 2 * word.size);
  const storage_ptr parents = steps.scratch(all_words * slots * word.size);
  const sequence counts = steps.scratch(word, spans);
  const storage_ptr roots = counts.array()->memory();

  recipe forest = described("label/any.cl");
  forest.input("in", job.in).define("SHARERS", sharers);
  if (!on_cpu) forest.vectorize();
  forest.output("total", job.total, word);
  forest.uniform("width", setting(word, job.width)).uniform("plane", setting(word, job.plane));
  forest.uniform("axes", setting(word, job.plane < size ? 3 : job.width < size ? 2 : 1));
  forest.uniform("spans", setting(word, spans)).uniform("span_words", setting(word, span_words));
  const program trees = steps.build(forest, form.group);
  steps.prepare(trees, "grow_spans", divide_up(spans, form.group), {words, parents, roots});
  steps.prepare(trees, "join_spans", divide_up(spans * sharers, form.group), {words, parents, roots});
  if (!on_cpu) steps.prepare(trees, "flatten", divide_up(spans * sharers, form.group), {words, parents});
  plan_scan(steps,
            {counts, counts, [&word](const term& left, const term& right) { return operate(word, "+", left, right); }});
  steps.launch(trees, "number_roots", divide_up(spans, form.group), {words, parents, roots});

  recipe labels = described(on_cpu ? "label/cpu.cl" : "label/gpu.cl");
  labels.output("out", job.out, word);
  const std::size_t groups = on_cpu ? spans : divide_up(size, form.group * labels.vectorize());
  steps.launch(steps.build(labels, form.group), "write_labels", groups, {words, parents});
}

}  // namespace

void plan_label(planner& steps, const label_job& job) {
  steps.choose({{"union-find", [&](planner& inner) { label_by_trees(inner, job); }}});
}

}  // namespace volley::detail
