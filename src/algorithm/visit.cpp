#include <volley/detail/visit.hpp>

#include "compile/indices.hpp"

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
  const auto run = [&](const window& part, const term& index, const term& /*value*/) {
    const sequence own = elements.within(part);
    const visit done = trace(own.load(index));
    return sequenced(done.statement ? done.statement : nothing(),
                     done.changed ? own.store(index, done.changed) : nothing());
  };
  // A work-item runs its statements one after another, so it should get few: as few as it would wide elements.
  map(self, repeated(index_literal(0), elements.size()),
      lazy(index_type(), elements.size(), elements.origin(), nullptr, run));
}

}  // namespace volley::detail
