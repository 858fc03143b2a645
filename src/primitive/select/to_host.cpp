// A select whose host outputs do not fit the device.
#include <vector>

#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/sizes.hpp>

#include "primitive/select/select.hpp"
#include "staging/streaming.hpp"

namespace volley::detail {

namespace {

/// What one chunk of a select has left on the device.
struct selection {
  select_job buffers;
  count kept;
};

/// Appends selections to the outputs of a job.
class appender {
 public:
  appender(call& self, const select_job& job) : call_(self), job_(job) {}

  void append(const selection& made) {
    const count kept = resolve(call_, made.kept);
    append(made.buffers.kept, kept, job_.kept, kept_);
    if (job_.rejected)
      append(*made.buffers.rejected, resolve(call_, made.buffers.in.size() - kept), *job_.rejected, rejected_);
  }

  [[nodiscard]] std::size_t kept() const { return kept_; }

 private:
  void append(const sequence& buffer, const count& size, const sequence& out, std::size_t& end) {
    const sequence room = fit(call_, out, end + size.low(), fault::output_too_short);
    if (call_.failed()) return;
    map(call_, buffer.first(size), part_of(room, end, size.low()));
    end += size.low();
  }

  call& call_;
  const select_job& job_;
  std::size_t kept_ = 0;
  std::size_t rejected_ = 0;
};

}  // namespace

bool has_room_for_outputs(call& self, const select_job& job) {
  std::vector<std::size_t> wanted;
  for (const sequence* out : {&job.kept, if_given(job.rejected)}) {
    if (out != nullptr && out->from()->origin().on_host) wanted.push_back((job.in.size() * out->element().size).high());
  }
  if (self.failed() || self.state().recorded_in != nullptr) return true;
  // A host input needs room too. Only asking tells what other programs have left; the pool keeps the blocks ready.
  if (job.in.from()->origin().on_host) wanted.push_back(wanted.front() / 4);
  std::vector<storage_ptr> held;
  for (const std::size_t bytes : wanted) {
    const result<storage_ptr> taken = self.state().allocate(bytes, purpose::data);
    if (!taken) {
      self.state().log("not all at once: " + taken.error().message());
      return false;
    }
    held.push_back(*taken);
  }
  return true;
}

count stream_select_to_host(call& self, const select_job& job) {
  const auto reach_of = [&](const sequence& out) { return out.first(smaller(out.size(), job.in.size().high())); };
  const sequence kept = reach_of(job.kept);
  const std::optional<sequence> rejected = job.rejected ? std::optional(reach_of(*job.rejected)) : std::nullopt;

  appender outputs(self, job);
  // A chunk's count is read only once the next chunk is under way.
  std::optional<selection> waiting;
  const auto step = [&](pipeline& pipe, const chunk& part) {
    select_job own{part.in, pipe.buffer(kept.element(), part.length)};
    if (rejected) own.rejected = pipe.buffer(rejected->element(), part.length);
    own.total = pipe.buffer(index_type(), 1);
    error shortage = pipe.pass(own, plan_select);
    if (waiting) outputs.append(*std::exchange(waiting, std::nullopt));
    if (!shortage) waiting = {own, count(self.value_of(own.total), 0, part.length)};
    return shortage;
  };
  for_each_chunk(self, {job.in, {&kept, if_given(rejected)}}, step);
  if (waiting) outputs.append(*waiting);
  if (self.failed()) abandon(self.state(), kept);
  if (self.failed() && rejected) abandon(self.state(), *rejected);
  return outputs.kept();
}

}  // namespace volley::detail
