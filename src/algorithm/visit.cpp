#include <volley/detail/algorithm/visit.hpp>

#include <optional>
#include <vector>

#include <volley/detail/ir/statements.hpp>
#include <volley/detail/primitive/map.hpp>

#include "ir/indices.hpp"
#include "ir/listing.hpp"

namespace volley::detail {
namespace {

/// The ranges that a function may change one by one: a zip's parts, or else the whole.
std::vector<sequence> parts_of(const sequence& elements) {
  std::vector<sequence> parts;
  for (const sequence& each : elements.from()->zipped_parts()) parts.push_back(each.within(elements.part()));
  return parts.empty() ? std::vector{elements} : parts;
}

/// What a function does with one element.
struct visit_result {
  term effects;  ///< Null if it has none.
  /// The new value of each part, or null where that stays as it is.
  std::vector<term> changes;
};

visit_result trace_visit(const visitor& visit, const term& element, std::size_t zipped) {
  std::vector<term> before;
  for (std::size_t which = 0; which < zipped; ++which) before.push_back(member(element, which));
  term after = zipped != 0 ? compose(type_of(element), before) : element;
  if (zipped == 0) before.push_back(element);

  function_trace own(effects::allowed);
  const term done = own.finish(visit(after));
  visit_result result{done->kind != op::nothing ? for_effect(done) : nullptr, {}};
  for (std::size_t which = 0; which < before.size(); ++which) {
    const term now = zipped != 0 ? member(after, which) : after;
    result.changes.push_back(now != before[which] ? now : nullptr);
  }
  return result;
}

/// Those of `all` that have a change, as nested pairs.
template <class T>
std::optional<T> changed_among(const std::vector<T>& all, const std::vector<term>& changes, const auto& pair) {
  std::optional<T> changed;
  for (std::size_t which = 0; which < all.size(); ++which) {
    if (changes[which]) changed = changed ? pair(*changed, all[which]) : all[which];
  }
  return changed;
}

term new_value(const visit_result& done) {
  return changed_among(done.changes, done.changes, pair_of).value_or(nullptr);
}

/// The element is written back at the end, which would undo such a store.
bool stores_into(const term& effects, const sequence& changed) {
  listing stores;
  stores.add(effects);
  listing own;
  own.add_loads(changed);
  return overlaps(stores.accesses(), own.accesses(),
                  [](const access& write, const access&) { return write.element != nullptr; });
}

/// `in` has pairs of an element of `source` and whether to visit it.
void visit_flagged(call& self, const sequence& in, const sequence& source, bool is_filtered, bool is_writable,
                   const visitor& visit) {
  const std::size_t zipped = source.from()->zipped_parts().size();
  const auto trace = [visit, zipped](const term& element) { return trace_visit(visit, element, zipped); };
  const visit_result kind = trace(parameter(source.element()));
  const std::optional<sequence> out = changed_among(parts_of(source), kind.changes, paired);
  // The parts of a zip say for themselves whether they can be written.
  if (out && !is_writable && zipped == 0)
    return self.fail({errc::invalid_argument, "the function changes an element of a const range"});
  if (out && kind.effects && stores_into(kind.effects, *out)) {
    return self.fail(
        {errc::invalid_argument,
         "the function changes its element, and stores to the same range through a view: use only the view"});
  }
  // As a transform onto itself, its loads and stores move whole runs.
  if (out && !kind.effects && !is_filtered) {
    map(self, transformed(source, out->element(), [trace](const term& old) { return new_value(trace(old)); }), *out);
    return;
  }
  const auto run = [=](const window& part, const term& index, const term& flagged) {
    const visit_result done = trace(member(flagged, 0));
    const term changed = out ? new_value(done) : nullptr;
    const term all =
        sequenced(done.effects ? done.effects : nothing(), changed ? out->store(part, index, changed) : nothing());
    return is_filtered ? choose(member(flagged, 1), all, nothing()) : all;
  };
  map(self, in, lazy(in.element(), in.size(), in.origin(), nullptr, run));
}

}  // namespace

void visit_each(call& self, const sequence& elements, bool is_writable, const visitor& visit) {
  // A work-item runs its statements one after another, so it should get few: as few as it would wide elements.
  visit_flagged(self, paired(elements, repeated(index_literal(1), elements.size())), elements, false, is_writable,
                visit);
}

void visit_each(call& self, const sieve& elements, bool is_writable, const visitor& visit) {
  const sequence values = transformed(elements.flagged, *elements.flagged.element().fields[0].of,
                                      [](const term& each) { return member(each, 0); });
  visit_flagged(self, elements.flagged, elements.source.value_or(values), true, is_writable, visit);
}

}  // namespace volley::detail
