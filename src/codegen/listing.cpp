#include "codegen/listing.hpp"

#include <algorithm>
#include <utility>

#include <boost/container/static_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "runtime/verdict.hpp"

namespace volley::detail {

namespace {

std::uint64_t identity(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

class walker {
 public:
  explicit walker(listing& found) : found_(found) {}

  void add_port(const recipe::port& port) {
    add(identity(port.name));
    add(identity(port.of) + static_cast<std::uint64_t>(port.kind));
    for (const term& parameter : port.parameters()) visit(*parameter);
    if (port.body) visit(*port.body);
    ++port_;
  }

 private:
  static_assert(alignof(type) > static_cast<std::size_t>(recipe::role::alias), "a role fits below a type's address");

  /// Marks a key's word as a reference to a node that was listed before.
  static constexpr std::uint64_t seen_before = std::uint64_t{1} << 63U;

  void add(std::uint64_t word) { found_.key.push_back(word); }

  void visit(const node& at, bool assigned = false) {
    if (at.kind == op::element) note_access(*at.operands[0], assigned, &at);
    if (at.users.load(std::memory_order_relaxed) > 1 && repeats(at)) return;

    const bool has_number = at.number != 0 && !at.is_argument();
    add(static_cast<std::uint64_t>(at.kind) | (has_number ? 1U << 8U : 0) | at.operands.size() << 9U);
    add(identity(at.of));
    if (has_number) add(at.number);
    if (at.dependency) found_.dependencies = both(found_.dependencies, at.dependency);
    if (at.is_argument()) {
      if (at.cell) found_.accesses.push_back({{at.cell, {0, 1}}, nullptr, port_});
      found_.arguments.push_back(&at);
    }
    switch (at.kind) {
      case op::prefix:
      case op::infix:
      case op::builtin: add_text(at.text); break;
      case op::fault: found_.reports_faults = true; break;
      case op::call: return visit_call(at);
      case op::effect: return visit_effect(at);
      case op::assign: visit(*at.operands[0], true); return visit(*at.operands[1]);
      default: break;
    }
    for (const term& operand : at.operands) visit(*operand);
  }

  void visit_call(const node& call) {
    add(identity(call.definition));
    found_.has_user_source = true;
    for (const term& operand : call.operands) {
      if (operand->kind == op::pointer) {
        note_access(*operand, false, nullptr);
        if (in_effect_) note_access(*operand, true, nullptr);
      }
      visit(*operand);
    }
  }

  void visit_effect(const node& effect) {
    const bool outer_effect = std::exchange(in_effect_, true);
    visit(*effect.operands[0]);
    in_effect_ = outer_effect;
  }

  bool repeats(const node& at) {
    const auto known = std::ranges::find(first_shared_, &at, &shared_node::first);
    std::size_t place = found_.key.size();
    if (known != first_shared_.end()) {
      place = known->second;
    } else if (first_shared_.size() < first_shared_.capacity()) {
      first_shared_.emplace_back(&at, place);
    } else {
      place = later_shared_.emplace(&at, place).first->second;
    }
    if (place == found_.key.size()) return false;
    add(seen_before | place);
    return true;
  }

  // The text itself, since its address may be in a plug-in that gets unloaded.
  void add_text(const char* text) {
    std::uint64_t word = 0;
    for (; *text != '\0'; ++text) {
      word = word << 8U | static_cast<unsigned char>(*text);
      if (word >> 56U != 0) add(std::exchange(word, 0));
    }
    add(word);
  }

  void note_access(const node& pointer, bool writes, const node* element) {
    if (!pointer.memory) return;
    const coverage touched = element != nullptr ? pointer.touched : coverage::scattered;
    found_.accesses.push_back(
        {{pointer.memory, pointer.reach, writes, touched, pointer.whole && element != nullptr}, element, port_});
  }

  listing& found_;
  std::size_t port_ = 0;
  bool in_effect_ = false;
  // Nodes that may be met again, and their places in the key. Most graphs have so few that a search beats a hash table.
  using shared_node = std::pair<const node*, std::size_t>;
  boost::container::static_vector<shared_node, 32> first_shared_;
  boost::unordered_flat_map<const node*, std::size_t> later_shared_;
};

}  // namespace

void list(const recipe& description, listing& found) {
  program_key& key = found.key;
  key.assign({identity(description.file()), identity(description.options()), description.run(),
              description.definitions().size()});
  for (const recipe::definition& each : description.definitions()) {
    key.push_back(identity(each.name));
    key.push_back(static_cast<std::uint64_t>(each.value));
  }
  walker walk(found);
  for (const recipe::port& port : description.ports()) walk.add_port(port);
}

bool has_hazard(const listing& found, bool in_place_allowed) {
  for (const traced_access& write : found.accesses) {
    if (!write.writes) continue;
    for (const traced_access& read : found.accesses) {
      // Within one port, whoever composed it has ordered the accesses.
      if (read.writes || read.port == write.port || read.memory != write.memory || !read.bytes.overlaps(write.bytes))
        continue;
      if (write.element == nullptr) continue;  // What the user's OpenCL C writes is the user's to get right.
      if (!in_place_allowed || read.element == nullptr || !same_value(*read.element, *write.element)) return true;
    }
  }
  return false;
}

}  // namespace volley::detail
