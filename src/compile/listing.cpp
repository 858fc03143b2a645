#include "compile/listing.hpp"

#include <algorithm>
#include <cstring>
#include <string_view>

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
    found_.key.insert(found_.key.end(),
                      {identity(port.name), identity(port.of), static_cast<std::uint64_t>(port.kind)});
    for (const term& parameter : port.parameters) visit(parameter);
    if (port.body) visit(port.body);
    ++port_;
  }

 private:
  /// Marks a key's word as a reference to a node that was listed before.
  static constexpr std::uint64_t seen_before = std::uint64_t{1} << 63U;

  void visit(const term& value, bool assigned = false) {
    const node& at = *value;
    if (at.kind == op::element) note_access(*at.operands[0], assigned, &at);
    if (value.use_count() > 1 && repeats(at)) return;

    const bool number_is_source = !at.is_argument();
    found_.key.push_back(static_cast<std::uint64_t>(at.kind) | at.operands.size() << 8U);
    found_.key.push_back(identity(at.definition != nullptr ? static_cast<const void*>(at.definition) : at.of));
    if (number_is_source) found_.key.push_back(at.kind == op::call ? identity(at.of) : at.number);
    if (*at.text != '\0') add_text(at.text);
    if (at.source) found_.sources = both(found_.sources, at.source);
    if (at.cell) found_.accesses.push_back({{at.cell, {0, 1}}, nullptr, port_});
    if (at.is_argument()) found_.arguments.push_back(&at);
    found_.reports_faults = found_.reports_faults || at.kind == op::fault;
    found_.has_user_source = found_.has_user_source || at.kind == op::call;

    const bool outer_effect = std::exchange(in_effect_, in_effect_ || at.kind == op::effect);
    for (const term& operand : at.operands) {
      if (at.kind == op::call && operand->kind == op::pointer) {
        note_access(*operand, false, nullptr);
        if (in_effect_) note_access(*operand, true, nullptr);
      }
      visit(operand, at.kind == op::assign && &operand == &at.operands.front());
    }
    in_effect_ = outer_effect;
  }

  bool repeats(const node& at) {
    std::size_t number = static_cast<std::size_t>(std::ranges::find(first_shared_, &at) - first_shared_.begin());
    bool is_new = number == first_shared_.size();
    if (is_new && number < first_shared_.capacity()) {
      first_shared_.push_back(&at);
    } else if (is_new) {
      const auto entry = later_shared_.emplace(&at, number + later_shared_.size());
      is_new = entry.second;
      number = entry.first->second;
    }
    if (is_new) {
      places_.push_back(found_.key.size());
    } else {
      found_.key.push_back(seen_before | places_[number]);
    }
    return !is_new;
  }

  // The text itself, since its address may be in a plug-in that gets unloaded.
  void add_text(std::string_view text) {
    for (std::size_t at = 0; at <= text.size(); at += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      std::memcpy(&word, text.data() + at, std::min(sizeof word, text.size() - at));
      found_.key.push_back(word);
    }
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
  // Nodes that may be met again. Most graphs have so few that a search beats a hash table.
  boost::container::static_vector<const node*, 24> first_shared_;
  boost::unordered_flat_map<const node*, std::size_t> later_shared_;
  boost::container::small_vector<std::size_t, 24> places_;
};

}  // namespace

void list(const recipe& description, listing& found) {
  found.key.reserve(120);  // Enough for most, and still a size that allocators keep at hand.
  found.key.insert(found.key.end(), {identity(description.file()), identity(description.options()), description.run()});
  for (const recipe::definition& each : description.definitions()) {
    found.key.insert(found.key.end(), {identity(each.name), static_cast<std::uint64_t>(each.value)});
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
