// How a trace turns loops, branches and effects into terms.
#include <algorithm>
#include <string>

#include "ir/places.hpp"
#include "ir/trace.hpp"

namespace volley::detail {
namespace {

/// Compilers of OpenCL C limit the depth of braces.
constexpr std::size_t most_nested = 64;

bool may_write(const node& call) {
  return call.kind == op::call && std::ranges::any_of(call.operands, [](const term& each) {
           const bool is_capture = each->kind == op::pointer || each->kind == op::callable;
           return is_capture && contains(*each, [](const node& below) { return below.is_writable; });
         });
}

}  // namespace

const term& trace::settled(const term& value, std::uint64_t since) {
  if (!value->has(is_volatile)) return value;
  std::vector<statement>& statements = scopes_[depth_at(since)].statements;
  const auto next = std::ranges::upper_bound(statements, since, {}, &statement::time);
  if (next != statements.end() && pinned_.insert(value.get()).second) next->pins.push_back(value);
  return value;
}

void trace::pin_here(const term& value) {
  if (value->has(is_volatile)) scopes_.back().pins.push_back(value);
}

void trace::add(term what, std::size_t reach, bool is_call) {
  scope& inner = scopes_.back();
  inner.statements.push_back({std::move(what), tick(), std::exchange(inner.pins, {}), is_call});
  inner.reach = std::min(inner.reach, reach);
}

void trace::add_effect(const term& effect) {
  if (policy_ == effects::allowed) return add(effect, 0);
  fail({errc::invalid_argument, "stores through a view and atomics are only allowed in a function of vl::for_each"});
  if (!policy_) mark_unwritten(effect, failure_);
}

void trace::add_call(const term& call) {
  if (policy_ == effects::allowed && (call->of == &void_type() || may_write(*call))) add(call, 0, true);
}

void trace::make_lazy(const term& side) {
  const auto uses = [&](const node* wanted) { return contains(*side, [&](const node& at) { return &at == wanted; }); };
  if (std::ranges::any_of(open_atomics, uses)) {
    fail({errc::invalid_argument,
          "an atomic in an operand of &&, || or vl::if_else would happen whatever the condition: use vl::if_"});
  }
  std::vector<statement>& statements = scopes_.back().statements;
  for (auto each = statements.end(); each != statements.begin() && std::prev(each)->is_call;) {
    if (!uses((--each)->what.get())) continue;
    const std::vector<term> pins = std::move(each->pins);
    each = statements.erase(each);
    for (const term& pin : pins) each != statements.end() ? each->pins.push_back(pin) : void(pinned_.erase(pin.get()));
  }
}

void trace::leave() {
  std::size_t loop = scopes_.size() - 1;
  while (loop > 0 && scopes_[loop].condition) --loop;
  if (loop == 0) return fail({errc::invalid_argument, "vl::break_ is not inside a vl::for_ or a vl::while_"});
  add(make_node(op::leave, void_type()), loop);
}

void trace::open(term condition) {
  if (scopes_.size() > most_nested)
    fail({errc::invalid_argument, "loops and branches are nested more than " + std::to_string(most_nested) + " deep"});
  scopes_.push_back({tick(), std::move(condition)});
}

term trace::end_side() {
  scope& inner = scopes_.back();
  auto all = make_node(op::statements, void_type());
  for (statement& each : std::exchange(inner.statements, {})) {
    for (term& pin : each.pins) {
      pinned_.erase(pin.get());
      all->add_operand(std::move(pin));
    }
    all->add_operand(std::move(each.what));
  }
  inner.pins.clear();
  inner.closed.clear();
  if (scopes_.size() > 1) scopes_[scopes_.size() - 2].closed.emplace_back(inner.opened, now_);
  return all;
}

void trace::otherwise() {
  scopes_.back().first_side = end_side();
  scopes_.back().opened = tick();
}

void trace::close() {
  const term last_side = end_side();
  const scope ended = std::move(scopes_.back());
  scopes_.pop_back();
  auto made = make_node(op::block, void_type());
  for (const binding* each : ended.variables) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): only this trace has the node, and only now is this known.
    const_cast<node&>(*each->variable).number = each->assigned != 0 ? 1 : 0;
    made->add_operand(each->variable);
    made->add_operand(each->value);
  }
  made->add_operand(!ended.condition   ? term(make_node(op::loop, void_type(), last_side))
                    : ended.first_side ? choose(ended.condition, ended.first_side, last_side)
                                       : choose(ended.condition, last_side, nothing()));
  const term block = std::move(made);
  if (ended.reach < scopes_.size()) add(block, ended.reach);
  for (std::size_t number = 0; number < ended.variables.size(); ++number)
    give_back(*ended.variables[number], block, number);
}

term trace::finish(term result) {
  if (failure_) return failed_term(*result->of, failure_);
  return scopes_[0].statements.empty() ? result : sequenced(end_side(), std::move(result));
}

}  // namespace volley::detail
