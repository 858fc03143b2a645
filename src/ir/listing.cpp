#include "ir/listing.hpp"

#include <algorithm>
#include <utility>

#include "runtime/verdict.hpp"

namespace volley::detail {
namespace {

/// Marks a word of the key as a reference to a node that was listed before.
constexpr std::uint64_t seen_before = std::uint64_t{1} << 63U;
constexpr std::size_t most_searched = 32;

}  // namespace

void listing::add(term root) { visit(*roots_.emplace_back(std::move(root))); }

const term& listing::position() {
  if (!position_) position_ = make_node(op::position, index_type());
  return position_;
}

void listing::add_loads(const sequence& in) {
  add(in.load(position()));
  end_port();
}

void listing::add_stores(const sequence& out, const type& value) {
  add(out.store(position(), parameter(value)));
  end_port();
}

void listing::visit(const node& at, bool assigned) {
  if (at.kind == op::element) note_access(*at.operands[0], assigned, &at);
  if (at.users.load(std::memory_order_relaxed) > 1 && repeats(at)) return;
  const bool has_number = at.number != 0 && !at.is_argument();
  key.add(static_cast<std::uint64_t>(at.kind) | (has_number ? 1U << 8U : 0) | at.operands.size() << 9U);
  key.add_address(at.of);
  if (has_number) key.add(at.number);
  if (at.dependency) dependency = both(dependency, at.dependency);
  if (at.is_argument()) {
    if (at.cell) accesses_.push_back({.memory = at.cell, .bytes = {0, 1}, .port = port_});
    leaves_.push_back(&at);
  }
  switch (at.kind) {
    case op::prefix:
    case op::infix:
    case op::builtin: key.add_text(at.text); break;
    case op::fault: reports_faults = true; break;
    case op::call: return visit_call(at);
    case op::assign: visit(*at.operands[0], true); return visit(*at.operands[1]);
    case op::effect: {
      const bool outer_effect = std::exchange(in_effect_, true);
      visit(*at.operands[0]);
      in_effect_ = outer_effect;
      return;
    }
    default: break;
  }
  for (const term& operand : at.operands) visit(*operand);
}

void listing::visit_call(const node& call) {
  key.add_address(call.definition);
  has_user_source = true;
  for (const term& operand : call.operands) {
    if (operand->kind == op::pointer) {
      note_access(*operand, false, nullptr);
      if (in_effect_) note_access(*operand, true, nullptr);
    }
    visit(*operand);
  }
}

bool listing::repeats(const node& at) {
  const auto known = std::ranges::find(first_shared_, &at, &shared_node::first);
  std::size_t place = key.size();
  if (known != first_shared_.end()) {
    place = known->second;
  } else if (first_shared_.size() < most_searched) {
    first_shared_.emplace_back(&at, place);
  } else {
    if (!later_shared_) later_shared_ = std::make_unique<boost::unordered_flat_map<const node*, std::size_t>>();
    place = later_shared_->emplace(&at, place).first->second;
  }
  if (place == key.size()) return false;
  key.add(seen_before | place);
  return true;
}

void listing::note_access(const node& pointer, bool writes, const node* element) {
  if (!pointer.memory) return;
  accesses_.push_back({pointer.memory, pointer.reach, writes,
                       element != nullptr ? pointer.touched : coverage::scattered, pointer.whole && element != nullptr,
                       element, static_cast<std::uint32_t>(pointer.of->size), port_});
}

bool listing::has_hazard(bool in_place_allowed) const {
  return overlaps(accesses(), accesses(), [&](const access& write, const access& read) {
    // Separate host ranges get a buffer each. Within one port, whoever composed it has ordered the accesses. What the
    // user's OpenCL C writes is the user's to get right.
    if (read.memory != write.memory || read.port == write.port || write.element == nullptr) return false;
    return !in_place_allowed || read.element == nullptr || !same_value(*read.element, *write.element);
  });
}

}  // namespace volley::detail
