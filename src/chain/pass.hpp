#pragma once

#include <optional>
#include <vector>

#include "chain/script.hpp"
#include "ir/listing.hpp"
#include "primitive/sweep/sweep.hpp"

// Steps as terms at one shared position, which is the form in which they merge.
namespace volley::detail {

/// One use of memory.
struct touch {
  const storage* memory;
  interval bytes;
  bool writes;
  /// The element, if it is the one at the position. A write is then sure to happen, and is among the `stores`.
  term stream = {};
  /// Whether it reads a cell's value, which a register could stand for.
  bool by_value = false;

  [[nodiscard]] bool meets(const touch& other) const {
    return (writes || other.writes) && memory == other.memory && bytes.overlaps(other.bytes);
  }
};

struct element_store {
  term element;
  term value;
  bool is_guarded;
};

struct reduction {
  term summand;
  term init;
  term neutral;
  binary combine;
  sequence cell;
};

/// A step, or several that go over the same positions together.
struct element_work {
  count size;
  std::vector<element_store> stores = {};
  /// Statements, and values that may find a fault.
  std::vector<term> effects = {};
  std::vector<reduction> reductions = {};
  std::vector<touch> touches = {};
  std::vector<std::size_t> steps = {};
};

/// What every part of a launch does between two synchronisations.
struct pass {
  /// First it ends the reductions of the pass before,
  std::vector<reduction> finished = {};
  /// then it works out single values, in order,
  element_work scalars = {1};
  /// and then it goes over the positions.
  std::optional<element_work> elements = {};
  /// The placeholders that are read after it.
  std::set<const storage*> live = {};

  [[nodiscard]] bool has_prologue() const { return !finished.empty() || !scalars.stores.empty(); }
  [[nodiscard]] bool keeps(const storage* memory) const { return memory->chain() == 0 || live.contains(memory); }
};

bool same_stream(const node& left, const node& right);
inline const storage* memory_of(const term& element) { return element->operands[0]->memory.get(); }

std::vector<touch> touches_of(const script& given, const listing& found);
/// Nothing, unless step `number` is a map or a reduction that could share a pass.
std::optional<element_work> as_element_work(const script& given, std::size_t number, const term& position);
/// `value`, with what `stores` have stored in place of its loads from there.
term forwarded(const term& value, const std::vector<element_store>& stores);

/// Whether a part that has done `last` may start on `first`, of the next turn, while others have not.
bool may_run_on(const pass& last, const pass& first);

/// The jobs for some passes in a row, of which the last leaves no reduction open.
std::vector<merged_step> lower_passes(const script& given, std::vector<pass> passes, const term& position,
                                      const context_state& context, bool may_share, bool is_whole_script);

}  // namespace volley::detail
