// Sorts elements by 64-bit keys that are uniformly random. Few of those agree in their upper halves, so a GPU sorts by
// these alone, in half the passes.
#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/sort.hpp>

#include "ir/indices.hpp"
#include "primitive/map/map.hpp"
#include "primitive/random_order/tuning.hpp"
#include "primitive/sizes.hpp"
#include "primitive/sort/sort.hpp"
#include "staging/run.hpp"

namespace volley::detail {

namespace {

/// A radix sort does not carry larger elements beside half a key.
constexpr std::size_t largest_element = 12;

struct random_order_job {
  sequence keys;
  sequence elements;
};

void describe(outline& to, const random_order_job& job) {
  const auto& [keys, elements] = job;
  to.reads(keys).updates(elements);
}

void sort_by_upper_halves(planner& steps, const random_order_job& job) {
  const auto& [keys, elements] = job;
  if (steps.kernels() == family::cpu || elements.element().size > largest_element) return steps.decline();
  const type& word = unsigned_type(4);
  const sequence uppers = steps.scratch(word, keys.size());
  const sequence items = steps.scratch(pair_type(word, elements.element()), keys.size());
  const auto split = [](const term& both) {
    return pair_of(operate(index_type(), ">>", member(both, 0), index_literal(32)), both);
  };
  const sequence halves = paired(uppers, items);
  plan_map(steps, {transformed(paired(keys, elements), halves.element(), split), halves});
  plan_sort(steps, {uppers, items, ordered});

  const shape form = steps.tuned(random_order_tuning, items.element().size, keys.size().high());
  recipe description("random_order/gpu.cl");
  description.uniform("size", keys.size()).input("uppers", uppers).input("items", items);
  description.output("out", elements, elements.element()).define("ITEMS", form.items);
  steps.launch(steps.build(description, form.group), "part_ties",
               looping_groups(form, steps.device(), keys.size().high()));
}

void sort_by_whole_keys(planner& steps, const random_order_job& job) {
  const sequence keys = steps.scratch(index_type(), job.keys.size());
  plan_map(steps, {job.keys, keys});
  plan_sort(steps, {keys, job.elements, ordered});
}

void plan_random_order(planner& steps, const random_order_job& job) {
  steps.choose({{"by the keys' upper halves", [&](planner& inner) { sort_by_upper_halves(inner, job); }},
                {nullptr, [&](planner& inner) { sort_by_whole_keys(inner, job); }}});
}

/// The keys outlast the sort, which can therefore start again if a launch is refused.
void sort_beside_keys(call& self, const random_order_job& job) {
  sort(self, copy_of(self, job.keys), job.elements, ordered);
}

}  // namespace

void sort_by_random_keys(call& self, const sequence& keys, const sequence& elements) {
  if (is_idle(self, elements)) return;
  const random_order_job job{keys.first(elements.size()), elements};
  const bool on_cpu = self.failed() || self.state().context().kernels.first == family::cpu;
  on_cpu ? sort_beside_keys(self, job) : run(self, job, plan_random_order, sort_beside_keys);
}

}  // namespace volley::detail
