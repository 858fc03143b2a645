#include "ir/listing.hpp"

#include <algorithm>
#include <utility>

#include "runtime/verdict.hpp"

namespace volley::detail {
namespace {

/// Marks a word of the key as a reference to a node that was listed before.
constexpr std::uint64_t seen_before = std::uint64_t{1} << 63U;
constexpr std::uint64_t array_word = std::uint64_t{1} << 62U;
constexpr std::size_t most_searched = 32;

std::uint64_t word_of(const type& of, std::uint64_t details) { return std::uint64_t{of.number} << 32U | details; }

/// All of a node but its number, its operands and the name of what it calls.
std::uint64_t word_of(const node& at) {
  const auto kind = static_cast<std::uint64_t>(at.kind);
  if (at.kind == op::prefix || at.kind == op::infix) {
    const std::uint64_t symbol =
        std::uint64_t{static_cast<unsigned char>(at.text[0])} << 8U | static_cast<unsigned char>(at.text[1]);
    return word_of(*at.of, kind | symbol << 8U);
  }
  if (at.is_argument()) return word_of(*at.of, kind | (at.is_setting ? 1U << 8U : 0) | at.operands.size() << 9U);
  return word_of(*at.of, kind | (at.number != 0 ? 1U << 8U : 0) | at.operands.size() << 9U);
}

std::uint64_t image_word(const node& pointer) {
  return std::uint64_t{1} << 61U | pointer.memory->memory()->image->axes() << 2U |
         static_cast<std::uint64_t>(pointer.image);
}

bool is_plain_array(const sequence& elements) { return elements.array() != nullptr && elements.offset().known(); }

}  // namespace

void listing::add(term root) { visit(*roots_.emplace_back(std::move(root))); }

const term& listing::position() {
  if (!position_) position_ = make_node(op::position, index_type());
  return position_;
}

void listing::add_loads(const sequence& in) {
  if (is_plain_array(in)) {
    add_array(*in.array(), in.part(), false);
  } else if (!in.from()->list_load(*this, in.part())) {
    add(in.load(position()));
  }
  end_port();
}

void listing::add_stores(const sequence& out, const type& value) {
  if (is_plain_array(out) && &value == &out.element()) {
    add_array(*out.array(), out.part(), true);
  } else {
    add(out.store(position(), parameter(value)));
  }
  end_port();
}

void listing::add_array(const array_backing& array, const window& part, bool writes) {
  const storage_ptr& memory = array.memory();
  key.add(array_word |
          word_of(array.element(), (writes ? 1U : 0) | (memory ? 2U : 0) | (memory && memory->aligned ? 4U : 0)));
  if (array.origin().dependency || !part.offset.is_plain())
    dependency = both(dependency, both(array.origin().dependency, part.offset.dependency()));
  if (!memory) return;
  const std::size_t bytes = array.element().size;
  const auto [first, end] = array.reach(part);
  accesses_
      .emplace_back(memory, interval{first * bytes, end * bytes}, writes, part.touched,
                    part.touched == coverage::dense && part.size.known(), static_cast<std::uint32_t>(bytes), port_)
      .offset = part.offset.low();
}

void listing::visit(const node& at, bool assigned) {
  if (at.kind == op::element) note_access(*at.operands[0], assigned, &at);
  if (at.users.load(std::memory_order_relaxed) > 1 && repeats(at)) return;
  key.add(word_of(at));
  if (at.number != 0 && !at.is_argument()) key.add(at.number);
  if (at.dependency) dependency = both(dependency, at.dependency);
  if (at.is_argument()) {
    if (at.cell) accesses_.emplace_back(at.cell, interval{0, 1}).port = port_;
    if (at.image != image_use::none) key.add(image_word(at));
    leaves_.push_back(&at);
    if (at.operands.empty()) return;
  }
  switch (at.kind) {
    case op::builtin: key.add_text(at.text); break;
    case op::variable: variable_bytes += at.of->size; break;
    case op::fault: reports_faults = true; break;
    case op::call: return visit_call(at);
    case op::assign:
      assigns_parts = assigns_parts || at.operands[0]->kind == op::member || at.operands[0]->kind == op::subscript;
      visit(*at.operands[0], true);
      return visit(*at.operands[1]);
    case op::address: {
      // An atomic reads too.
      const node* element = &at;
      while (element->kind != op::element && !element->operands.empty()) element = element->operands[0].get();
      if (element->kind == op::element) note_access(*element->operands[0], false, element);
      return visit(*at.operands[0], true);
    }
    case op::member: return visit(*at.operands[0], assigned);
    case op::subscript: visit(*at.operands[0], assigned); return visit(*at.operands[1]);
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
  accesses_
      .emplace_back(pointer.memory, pointer.reach, writes, element != nullptr ? pointer.touched : coverage::scattered,
                    pointer.whole && element != nullptr, static_cast<std::uint32_t>(pointer.of->size), port_)
      .element = element;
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
