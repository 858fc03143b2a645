#include "core/call_state.hpp"
#include "primitive/planners.hpp"
#include "primitive/sizes.hpp"
#include "primitive/streamed.hpp"
#include "staging/crossing.hpp"
#include "staging/residence.hpp"

namespace volley::detail {

namespace {

sequence fitted_output(call& self, const sequence& in, const sequence& out) {
  self.depend_on(in.dependency());
  return fit(self, out, in.size(), fault::output_too_short);
}

}  // namespace

count map(call& self, const sequence& in, const sequence& out) {
  if (crosses_contexts(self, in, out)) return map_across(self, in, out);
  const sequence to = fitted_output(self, in, out);
  const sequence from = in.first(to.size());
  if (is_idle(self, from)) return 0;
  if (is_transfer(from, to)) {
    transfer(self, from, to);
  } else {
    run_resident(
        self, {&from}, {&to}, [&](plan& steps) { plan_map(steps, from, to); }, [&] { stream_map(self, from, to); });
  }
  return to.size();
}

sequence copy_of(call& self, const sequence& in) {
  sequence copy = self.temporary(in.element(), in.size());
  map(self, in, copy);
  return copy;
}

sequence snapshot(call& self, const sequence& in) {
  const count size = simplify(self, in.size());
  const bool is_direct = in.array() != nullptr && in.offset().known() && !in.origin().on_host;
  const sequence resident = is_direct ? in : self.temporary(in.element(), size);
  if (!is_direct) map(self, in.first(size), resident);
  storage_ptr memory;
  if (!is_idle(self, in) && !self.failed()) {
    const auto taken =
        storage::take(self.state().context().staging, size.high() * in.element().size, purpose::pinned, 0);
    self.fail(taken.error());
    memory = taken.value_or(nullptr);
    if (memory) memory->temporary = true;
  }
  const sequence copy = array_over(in.element(), memory, size.high(), {.on_host = true});
  // The host cannot wait for a pending size, so all that it may be comes along.
  if (memory) transfer(self, resident.first(size.high()), copy);
  return copy.first(size);
}

term evaluate(call& self, const term& value) {
  const sequence cell = self.temporary(type_of(value), 1);
  map(self, repeated(value, 1), cell);
  return self.value_of(cell);
}

term reduce(call& self, const sequence& in, const term& init, const binary& combine) {
  if (is_idle(self, in)) return evaluate(self, init);
  const sequence terms = converted(in, type_of(init));
  const sequence cell = self.temporary(type_of(init), 1);
  run_resident(
      self, {&terms}, {}, [&](plan& steps) { plan_reduce(steps, terms, init, combine, cell); },
      [&] { stream_reduce(self, terms, init, combine, cell); });
  return self.value_of(cell);
}

count scan(call& self, const scan_job& job) {
  scan_job fitted = job;
  fitted.out = fitted_output(self, job.in, job.out);
  fitted.in = job.in.first(fitted.out.size());
  if (is_idle(self, fitted.in)) {
    if (job.total) map(self, repeated(job.init, 1), *job.total);
    return 0;
  }
  run_resident(
      self, {&fitted.in}, {&fitted.out, if_given(fitted.total)}, [&](plan& steps) { plan_scan(steps, fitted); },
      [&] { stream_scan(self, fitted); });
  return fitted.out.size();
}

count select(call& self, const select_job& job) {
  const bool idle = is_idle(self, job.in);
  if (!idle && !has_room_for_outputs(self, job)) return stream_select_to_host(self, job);
  open_output kept(self, job.kept, job.in.size());
  std::optional<open_output> rejected;
  if (job.rejected) rejected.emplace(self, *job.rejected, job.in.size());
  if (idle && !self.failed()) return 0;

  const select_job guarded{job.in, kept.target(), rejected ? std::optional(rejected->target()) : std::nullopt};
  const sequence total = self.temporary(index_type(), 1);
  run_resident(
      self, {&guarded.in}, {&guarded.kept, if_given(guarded.rejected)},
      [&](plan& steps) { plan_select(steps, guarded, total); }, [&] { stream_select(self, guarded, total); });
  const count produced(self.value_of(total), 0, job.in.size().high());
  if (rejected) rejected->close(job.in.size() - produced);
  return kept.close(produced);
}

count merge(call& self, const sequence& first, const sequence& second, const sequence& out, const binary& less) {
  self.depend_on(first.dependency());
  self.depend_on(second.dependency());
  const count needed = first.size() + second.size();
  const sequence to = fit(self, out, needed, fault::output_too_short);
  if (is_idle(self, to)) return 0;
  // If the device finds the output too short the call fails, but the kernel still runs and must stay inside.
  const bool covers_inputs = merges_in_place(first, second, out) && out.size().known() &&
                             out.offset().low() + out.size().low() >= out.from()->extent().high();
  const bool may_be_cut = !covers_inputs && needed.high() > out.size().low();
  const sequence left = may_be_cut ? first.first(simplify(self, smaller(first.size(), to.size()))) : first;
  const sequence right =
      converted(may_be_cut ? second.first(simplify(self, smaller(second.size(), to.size() - left.size()))) : second,
                first.element());
  run_resident(self, {&left, &right}, {&to}, [&](plan& steps) { plan_merge(steps, left, right, to, less); });
  return to.size();
}

void sort(call& self, const sequence& keys, const std::optional<sequence>& values, const binary& less) {
  self.depend_on(keys.dependency());
  const std::optional<sequence> carried =
      values ? std::optional(fit(self, *values, keys.size(), fault::input_too_short)) : std::nullopt;
  const sequence sorted = carried ? as_long_as(self, keys, *carried) : keys;
  if (is_idle(self, sorted)) return;
  if (carried && spoils(sorted, *carried)) self.fail({errc::invalid_argument, "the keys and the values overlap"});
  run_resident(
      self, {&sorted, if_given(carried)}, {&sorted, if_given(carried)},
      [&](plan& steps) { plan_sort(steps, sorted, carried, less); }, [&] { stream_sort(self, sorted, carried, less); });
}

}  // namespace volley::detail
