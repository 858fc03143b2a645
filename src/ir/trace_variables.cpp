// How a trace follows the reads and the assignments of variables.
#include <algorithm>
#include <atomic>
#include <iterator>

#include "ir/places.hpp"
#include "ir/trace.hpp"

namespace volley::detail {
namespace {

constexpr std::uint64_t every_member = ~std::uint64_t{0};

std::uint64_t bit_of(std::size_t member) { return std::uint64_t{1} << std::min<std::size_t>(member, 63); }

/// No two traces share a serial, on any threads.
std::uint64_t first_serial() {
  static std::atomic<std::uint64_t> traces = 0;
  return (traces.fetch_add(1, std::memory_order_relaxed) << 28U) + 1;
}

}  // namespace

constinit thread_local trace* live_trace = nullptr;

#ifdef _WIN32
bool is_tracing() { return live_trace != nullptr; }
#endif

term escaped_its_call(const type& of) {
  return failed_term(of, error(errc::invalid_argument,
                               "a traced value is used outside the function that made or assigned it: return it from "
                               "there, or use vl::reduce or an atomic"));
}

trace::trace(std::optional<effects> policy)
    : policy_(policy), interrupted_(std::exchange(live_trace, this)), first_(first_serial()), now_(first_) {
  scopes_.push_back({0});
}

trace::~trace() {
  write_back();
  live_trace = interrupted_;
}

trace* trace::of(std::uint64_t serial) {
  for (trace* each = live_trace; each != nullptr; each = each->interrupted_) {
    if (each->saw(serial)) return each;
  }
  return live_trace;
}

void trace::fail(const error& mistake) {
  if (!failure_) failure_ = mistake;
}

slot_key trace::key_of(const slot& whole) const {
  if (whole.link_ != nullptr) return whole.link_->whole;
  return saw(whole.serial_) ? slot_key{whole.serial_, nullptr} : slot_key{0, &whole};
}

std::size_t trace::depth_at(std::uint64_t time) const {
  std::size_t depth = scopes_.size() - 1;
  while (scopes_[depth].opened > time) --depth;
  return depth;
}

bool trace::has_escaped(std::uint64_t serial, const term& value) const {
  const auto& closed = scopes_[depth_at(serial)].closed;
  const auto later = std::ranges::upper_bound(closed, std::pair(serial, every_member));
  return later != closed.begin() && serial < std::prev(later)->second && value->has(is_local);
}

term trace::escaped(const type& of) {
  fail({errc::invalid_argument,
        "a traced value is used outside the loop or branch that made it: declare it before, and assign it inside"});
  return failed_term(of, failure_);
}

trace::binding& trace::bind(const slot_key& key, const slot* whole) {
  if (const auto found = bindings_.find(key); found != bindings_.end()) return found->second;
  if (key.second != nullptr) whole = key.second;
  const bool is_foreign = key.second != nullptr && whole->serial_ != 0 && whole->value_->has(is_local);
  return bindings_[key] = {is_foreign ? escaped_its_call(*whole->value_->of) : whole->value_, key.first, key.first};
}

const term& trace::take_over(binding& outer) {
  const std::size_t owner = depth_at(outer.born) + 1;
  if (!outer.variable && owner < scopes_.size()) {
    outer.variable = make_node(op::variable, *settled(outer.value, outer.since)->of);
    scopes_[owner].variables.push_back(&outer);
  }
  return outer.variable;
}

std::vector<selector> trace::path_of(const slot& part) {
  std::vector<selector> path;
  if (part.link_ == nullptr) return path;
  for (const auto& [of, number, index] : part.link_->path)
    path.push_back({of, number, index ? index->read() : nullptr});
  return path;
}

term trace::read(const slot& from) {
  const slot_key key = key_of(from);
  const bool is_foreign = key.second != nullptr && from.serial_ != 0;
  if (scopes_.size() == 1 && scopes_[0].closed.empty() && bindings_.empty() && from.link_ == nullptr && !is_foreign)
    return settled(from.value_, key.first);

  const std::vector<selector> path = path_of(from);
  binding& whole = bind(key, &from);
  if (has_escaped(whole.born, whole.value)) return select_path(escaped(*whole.value->of), path);
  const term& variable = take_over(whole);
  if (!variable) return select_path(settled(whole.value, whole.since), path);
  const term place = select_path(variable, path);
  return make_node(op::read, *place->of, place);
}

void trace::assign(slot& to, const term& value) {
  const std::vector<selector> path = path_of(to);
  binding& whole = bind(key_of(to), &to);
  fail(check_private(*whole.value->of, path));
  whole.is_changed = true;
  if (const term& variable = take_over(whole)) {
    whole.assigned |= path.empty() || path[0].index ? every_member : bit_of(path[0].number);
    return add(detail::assign(select_path(variable, path), value), depth_at(whole.born) + 1);
  }
  whole.value = with_part(path.empty() ? value : settled(whole.value, whole.since), path, value);
  whole.since = tick();
  // A slot that outlives the trace must not seem to have kept its first value.
  if (to.link_ == nullptr && saw(to.serial_)) to.value_ = value;
}

void* trace::keep(const slot& whole, std::shared_ptr<void> part) {
  bind(key_of(whole), &whole);
  return parts_.emplace_back(std::move(part)).get();
}

void trace::give_back(binding& outer, const term& block, std::size_t number) {
  outer.variable = nullptr;
  const std::uint64_t assigned = std::exchange(outer.assigned, 0);
  if (assigned == 0) return;
  auto made = make_node(op::result, *outer.value->of, block);
  made->number = number;
  const term result = std::move(made);
  outer.since = tick();
  if (outer.value->kind != op::compose || assigned == every_member) {
    outer.value = result;
    return;
  }
  // Only what has changed of a zip's element gets stored.
  auto members = outer.value->operands;
  for (std::size_t which = 0; which < members.size(); ++which) {
    if ((assigned & bit_of(which)) != 0) members[which] = member(result, which);
  }
  outer.value = compose(*result->of, {members.data(), members.size()});
}

void trace::write_back() {
  for (const auto& [key, each] : bindings_) {
    if (key.second == nullptr || !each.is_changed) continue;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it has been assigned, so it is not const.
    slot& outside = const_cast<slot&>(*key.second);
    const type& of = *each.value->of;
    outside.value_ = policy_ ? escaped_its_call(of) : failure_ ? failed_term(of, failure_) : each.value;
    outside.serial_ = 0;
  }
}

}  // namespace volley::detail
