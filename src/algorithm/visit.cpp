#include <volley/detail/algorithm/visit.hpp>

#include <volley/detail/primitive/map.hpp>

#include "ir/indices.hpp"

namespace volley::detail {

void visit_each(call& self, const sequence& elements, bool is_writable,
                const std::function<visit(const term&)>& trace) {
  const visit kind = trace(parameter(elements.element()));
  if (kind.changed && !is_writable) {
    return self.fail({errc::invalid_argument, "the function changes an element of a const range"});
  }
  // As a transform onto itself, its loads and stores move whole runs.
  if (kind.changed && !kind.statement) {
    map(self, transformed(elements, elements.element(), [&](const term& old) { return trace(old).changed; }), elements);
    return;
  }
  const auto run = [&](const window& part, const term& index, const term& padded) {
    const visit done = trace(member(padded, 0));
    return sequenced(done.statement ? done.statement : nothing(),
                     done.changed ? elements.store(part, index, done.changed) : nothing());
  };
  // A work-item runs its statements one after another, so it should get few: as few as it would wide elements.
  const sequence padded = paired(elements, repeated(index_literal(0), elements.size()));
  map(self, padded, lazy(padded.element(), elements.size(), elements.origin(), nullptr, run));
}

}  // namespace volley::detail
