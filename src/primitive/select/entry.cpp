#include "ir/indices.hpp"
#include "primitive/select/select.hpp"
#include "primitive/sizes.hpp"
#include "staging/streaming.hpp"

namespace volley::detail {
namespace {

/// The outputs are on the device.
void stream_select(call& self, const select_job& job) {
  for_each_chunk(self, {job.in, {&job.kept, if_given(job.rejected)}, &index_type()},
                 [&](pipeline& pipe, const chunk& part) { return pipe.pass(chunk_of(job, part), plan_select); });
}

bool has_host_output(const select_job& job) {
  return job.kept.from()->origin().on_host || (job.rejected && job.rejected->from()->origin().on_host);
}

count select_at_once(call& self, const select_job& job) {
  const bool idle = is_idle(self, job.in);
  open_output kept(self, job.kept, job.in.size());
  std::optional<open_output> rejected;
  if (job.rejected) rejected.emplace(self, *job.rejected, job.in.size());
  if (idle && !self.failed()) return 0;
  // The number of the others takes a kernel of its own.
  self.state().has_open_output = self.state().has_open_output || job.rejected;

  const select_job guarded{job.in, kept.target(), rejected ? std::optional(rejected->target()) : std::nullopt,
                           self.temporary(index_type(), 1), job.compacts_runs};
  run(self, guarded, plan_select, stream_select);
  const count produced(self.value_of(guarded.total), 0, job.in.size().high());
  if (rejected) rejected->close(job.in.size() - produced);
  return kept.close(produced);
}

}  // namespace

void describe(outline& to, const select_job& job) {
  const auto& [in, kept, rejected, total, compacts_runs] = job;
  to.sized_by(in.size()).reads(in).writes(kept, value_type_of(job)).writes(rejected, value_type_of(job));
  to.writes(total, index_type()).number(compacts_runs ? 1 : 0);
}

select_job chunk_of(const select_job& job, const chunk& part) {
  const count kept = part.before ? count(part.before, 0, part.first) : count(0);
  select_job own{part.in, job.kept.slice(kept, part.length)};
  if (job.rejected) own.rejected = job.rejected->slice(count(part.first) - kept, part.length);
  const auto add_kept = [kept](const term& more) { return index_plus(kept.as_term(), more); };
  own.total = transforming(part.after.value_or(job.total), index_type(), add_kept);
  return own;
}

count select(call& self, const select_job& job) {
  if (!has_host_output(job) || is_idle(self, job.in)) return select_at_once(self, job);
  count kept;
  const bool is_done = has_room_for_outputs(self, job) && self.tries([&] { kept = select_at_once(self, job); });
  return is_done ? kept : stream_select_to_host(self, job);
}

}  // namespace volley::detail
