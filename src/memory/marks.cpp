#include "memory/marks.hpp"

#include "runtime/verdict.hpp"

namespace volley::detail {

std::unique_lock<std::mutex> marks::lock_and_tidy() {
  std::unique_lock lock(guard_);
  std::erase_if(marks_, [](const mark& entry) { return entry.writer->harmless(); });
  any_ = !marks_.empty();
  return lock;
}

void marks::add(const interval& bytes, const verdict_ptr& writer) {
  if (bytes.size() == 0) return;
  const auto lock = lock_and_tidy();
  // A loop of failing calls must not grow the list.
  const bool adds_nothing = std::ranges::any_of(marks_, [&](const mark& entry) {
    return entry.bytes.covers(bytes) && (entry.writer == writer || entry.writer->failed_for_good());
  });
  if (!adds_nothing) marks_.push_back({bytes, writer});
  any_ = true;
}

verdict_ptr marks::under(const interval& bytes) {
  if (!any_) return nullptr;
  const auto lock = lock_and_tidy();
  verdict_ptr all;
  for (const mark& entry : marks_) {
    if (entry.bytes.overlaps(bytes)) all = both(all, entry.writer);
  }
  return all;
}

void marks::overwritten(const interval& bytes, coverage touched) {
  if (!any_ || touched == coverage::scattered) return;
  const auto lock = lock_and_tidy();
  std::vector<mark> left;
  for (const mark& entry : marks_) {
    if (touched == coverage::strided ? entry.bytes != bytes : !entry.bytes.overlaps(bytes)) {
      left.push_back(entry);
      continue;
    }
    if (entry.bytes.begin < bytes.begin) left.push_back({{entry.bytes.begin, bytes.begin}, entry.writer});
    if (bytes.end < entry.bytes.end) left.push_back({{bytes.end, entry.bytes.end}, entry.writer});
  }
  marks_ = std::move(left);
}

error marks::failure() {
  if (!any_) return {};
  const auto lock = lock_and_tidy();
  for (const mark& entry : marks_) {
    if (error found = entry.writer->failure()) return found;
  }
  return {};
}

}  // namespace volley::detail
