
#include "ir/indices.hpp"
#include "primitive/search/search.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

namespace {

/// `place` says where in the text the match at a start lies.
count search_from(call& self, const search_job& job, const unary& place) {
  require_end(self, job.text);
  const count starts = job.text.size() + 1 - job.pattern.size();
  const concluding_cell result(self, [&](const term& start) {
    return choose(ordered(start, starts.as_term()), place(start), job.text.size().as_term());
  });
  run(self, match_job{job, starts, result.target}, plan_search);
  return {self.value_of(result.cell), 0, job.text.size().high()};
}

}  // namespace

void describe(outline& to, const find_job& job) {
  const auto& [flags, result] = job;
  to.sized_by(flags.size()).reads(flags).writes(result, index_type());
}

void describe(outline& to, const match_job& job) {
  const auto& [search, starts, result] = job;
  const auto& [text, pattern, matches, kind] = search;
  to.reads(text).reads(pattern).function(matches, text.element(), pattern.element());
  to.number(static_cast<std::uint64_t>(kind)).size(starts).writes(result, index_type());
}

term find(call& self, const sequence& flags, const unary& conclusion) {
  require_end(self, flags);
  const concluding_cell result(self, conclusion);
  run(self, find_job{flags, result.target}, plan_find);
  return self.value_of(result.cell);
}

count search(call& self, const search_job& job) { return search_from(self, job, std::identity()); }

count search_last(call& self, const search_job& job) {
  const term last_start = (job.text.size() - job.pattern.size()).as_term();
  return search_from(self, {reversed(job.text), reversed(job.pattern), job.matches, job.kind},
                     [&](const term& start) { return index_minus(last_start, start); });
}

}  // namespace volley::detail
