#include <algorithm>
#include <array>
#include <cstring>
#include <set>

#include "ir/complex.hpp"
#include "ir/node.hpp"
#include "memory/storage.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

namespace {

using term_list = boost::container::small_vector<term, 4>;

std::size_t member_count(const type& aggregate) {
  return aggregate.kind == type_kind::record ? aggregate.fields.size() : aggregate.lanes;
}

const type& member_type(const type& aggregate, std::size_t index) {
  return aggregate.kind == type_kind::record ? *aggregate.fields[index].of : *aggregate.lane;
}

std::size_t member_offset(const type& aggregate, std::size_t index) {
  return aggregate.kind == type_kind::record ? aggregate.fields[index].offset : index * aggregate.lane->size;
}

term with_text(new_node made, const char* text) {
  made->text = text;
  return made;
}

using node_pairs = std::set<std::pair<const node*, const node*>>;

bool same_value(const node& left, const node& right, node_pairs& proven) {
  if (&left == &right) return true;
  if (left.kind != right.kind || left.kind == op::parameter || left.kind == op::variable || left.of != right.of ||
      left.number != right.number || std::strcmp(left.text, right.text) != 0 || left.definition != right.definition ||
      left.bytes != right.bytes || left.cell != right.cell || left.memory != right.memory) {
    return false;
  }
  // Shared subgraphs would otherwise be compared once for every path to them.
  if (left.depth > 8 && !proven.emplace(&left, &right).second) return true;
  return std::ranges::equal(left.operands, right.operands,
                            [&](const term& mine, const term& other) { return same_value(*mine, *other, proven); });
}

}  // namespace

void intrusive_ptr_add_ref(const node* shared) { shared->users.fetch_add(1, std::memory_order_relaxed); }

[[gnu::flatten]] void intrusive_ptr_release(const node* shared) {
  // Nobody can share what only this user has, and most nodes have only one.
  if (shared->users.load(std::memory_order_acquire) == 1 || shared->users.fetch_sub(1, std::memory_order_acq_rel) == 1)
    delete shared;
}

term new_node::too_deep(const type& of) {
  return failed_term(
      of, error(errc::invalid_argument, "an expression is nested more than " + std::to_string(max_depth) + " deep"));
}

new_node make_node(op kind, const type& of, std::span<const term> operands) {
  new_node made = make_node(kind, of);
  for (const term& operand : operands) made->add_operand(operand);
  return made;
}

new_node copy_node(const node& original, std::span<const term> operands) {
  new_node copy(new node(original));
  copy->operands.clear();
  copy->depth = 1;
  copy->traits = traits_of(original.kind);
  if (original.kind != op::element && original.kind != op::pointer) {
    copy->widest_stream = 0;
    copy->stream_alignment = node::most_alignment;
    copy->touched = coverage::dense;
  }
  for (const term& operand : operands) copy->add_operand(operand);
  return copy;
}

bool same_value(const node& left, const node& right) {
  node_pairs proven;
  return same_value(left, right, proven);
}

bool contains(const node& root, const std::function<bool(const node&)>& found) {
  std::set<const node*> seen;
  const auto visit = [&](const auto& self, const node& at) -> bool {
    return seen.insert(&at).second &&
           (found(at) || std::ranges::any_of(at.operands, [&](const term& each) { return self(self, *each); }));
  };
  return visit(visit, root);
}

const type& type_of(const term& value) { return *value->of; }

term parameter(const type& of) { return make_node(op::parameter, of); }

term constant(const type& of, const void* bytes) {
  auto made = make_node(op::constant, of);
  const auto* first = static_cast<const std::byte*>(bytes);
  if (of.size > sizeof made->number) {
    made->bytes.assign(first, first + of.size);
  } else if (of.size == sizeof(std::uint32_t)) {
    std::memcpy(&made->number, first, sizeof(std::uint32_t));  // The usual size, which this way takes no call.
  } else {
    std::memcpy(&made->number, first, of.size);
  }
  return made;
}

term setting(const type& of, std::size_t value) {
  auto made = make_node(op::constant, of);
  const auto narrow = static_cast<std::uint32_t>(value);
  made->number = of.size == sizeof narrow ? 0 : value;
  if (of.size == sizeof narrow) std::memcpy(&made->number, &narrow, sizeof narrow);
  made->is_setting = true;
  return made;
}

term index_setting(std::size_t value) { return setting(index_type(), value); }

term literal(const type& of, std::int64_t value) {
  auto made = make_node(op::literal, of);
  made->number = static_cast<std::uint64_t>(value);
  return made;
}

term zero_of(const type& of) {
  if (of.is_scalar()) return literal(of, 0);
  term_list members;
  for (std::size_t index = 0; index < member_count(of); ++index) {
    members.push_back(index > 0 && of.lane != nullptr ? members.front() : zero_of(member_type(of, index)));
  }
  return compose(of, {members.data(), members.size()});
}

term cell_value(const type& of, storage_ptr cell) {
  auto made = make_node(op::cell, of);
  made->cell = std::move(cell);
  return made;
}

term failed_term(const type& of, verdict_ptr failure) {
  auto made = make_node(op::failed, of);
  made->dependency = std::move(failure);
  return made;
}

term failed_term(const type& of, error failure) { return failed_term(of, failed_verdict(std::move(failure))); }

// The result has the same shape whether or not the dependency has settled, or kernels would depend on timing.
term depending_on(term value, const verdict_ptr& dependency) {
  if (value->kind == op::compose) {
    term_list members;
    for (const term& each : value->operands) members.push_back(depending_on(each, dependency));
    return copy_node(*value, {members.data(), members.size()});
  }
  const bool has_identity = value->kind == op::parameter || value->kind == op::position;
  auto copy = has_identity ? make_node(op::convert, *value->of, value) : new_node(new node(*value));
  copy->dependency = both(dependency, copy->dependency);
  return copy;
}

bool is_readable(const term& value) {
  return value->kind == op::member ? is_readable(value->operands[0])
                                   : value->kind == op::cell || value->kind == op::constant;
}

error read_value(const term& value, void* to) {
  if (value->kind == op::cell) return value->cell->read_now(to, value->of->size);
  if (value->kind == op::constant) {
    std::memcpy(to, value->data(), value->of->size);
    return {};
  }
  const type& aggregate = *value->operands[0]->of;
  std::vector<std::byte> whole(aggregate.size);
  error failure = read_value(value->operands[0], whole.data());
  std::memcpy(to, whole.data() + member_offset(aggregate, value->number), value->of->size);
  return failure;
}

term operate(const type& result, const char* symbol, term operand) {
  if (result.is_complex) return complex_arithmetic(symbol, operand);
  return with_text(make_node(op::prefix, result, std::move(operand)), symbol);
}

[[gnu::flatten]] term operate(const type& result, const char* symbol, term left, term right) {
  if (result.is_complex) return complex_arithmetic(symbol, left, right);
  return with_text(make_node(op::infix, result, std::move(left), std::move(right)), symbol);
}

term builtin(const type& result, const char* name, std::initializer_list<term> arguments) {
  return with_text(make_node(op::builtin, result, std::span(arguments)), name);
}

namespace {

term convert_members(const type& to, term value) {
  const type& from = *value->of;
  if (&to == &ignored_type()) return sequenced(std::move(value), zero_of(to));
  term_list members;
  if (from.is_scalar() && to.kind == type_kind::vector) {
    members.assign(to.lanes, value);
  } else if (from.is_scalar() && to.is_complex) {
    members = {value, zero_of(from)};
  } else if (!from.is_scalar() && member_count(from) == member_count(to)) {
    for (std::size_t index = 0; index < member_count(to); ++index) members.push_back(member(value, index));
  } else {
    return failed_term(to, error(errc::invalid_argument, "the element types cannot be converted into one another"));
  }
  return compose(to, {members.data(), members.size()});
}

}  // namespace

term convert(const type& to, term value) {
  if (&to == value->of) return value;
  if (value->kind == op::convert && value->number != 0 && to.size >= value->operands[0]->of->size && to.is_scalar())
    return depending_on(convert(to, value->operands[0]), value->dependency);
  if (value->of->is_scalar() && to.is_scalar()) return make_node(op::convert, to, std::move(value));
  return convert_members(to, std::move(value));
}

term reinterpret(const type& to, term value) { return make_node(op::reinterpret, to, std::move(value)); }

term choose(term condition, term if_true, term if_false) {
  const type& result = *if_true->of;
  return make_node(op::choose, result, convert(bool_type(), std::move(condition)), std::move(if_true),
                   convert(result, std::move(if_false)));
}

term member(term aggregate, std::size_t index) {
  // Only what is used of a zip gets loaded.
  if (aggregate->kind == op::compose) return aggregate->operands[index];
  const type& of = member_type(*aggregate->of, index);
  auto made = make_node(op::member, of, std::move(aggregate));
  made->number = index;
  return made;
}

std::size_t member_number(const type& aggregate, std::size_t offset, const type& of) {
  std::size_t index = 0;
  while (index < member_count(aggregate) &&
         (member_offset(aggregate, index) != offset || &member_type(aggregate, index) != &of))
    ++index;
  return index;
}

std::size_t binding_number(const type& aggregate, std::size_t index) {
  const bool is_in_order = aggregate.name.empty() || std::ranges::is_sorted(aggregate.fields, {}, &field::offset);
  return is_in_order ? index : member_count(aggregate);
}

term select_part(term whole, const selector& part) {
  if (part.index) return make_node(op::subscript, *part.of, std::move(whole), part.index);
  if (part.number < member_count(*whole->of)) return member(std::move(whole), part.number);
  return failed_term(
      *part.of, error(errc::invalid_argument, "a function uses a member that BOOST_DESCRIBE_STRUCT(" + whole->of->name +
                                                  ", ...) does not list, or binds members that it lists out of order"));
}

term subscript(term array, term index) {
  const type& of = *array->of->lane;
  return select_part(std::move(array), {&of, 0, std::move(index)});
}

term compose(const type& aggregate, std::span<const term> members) {
  if (members.size() != member_count(aggregate)) {
    return failed_term(aggregate,
                       error(errc::invalid_argument, "make got " + std::to_string(members.size()) + " values for " +
                                                         std::to_string(member_count(aggregate)) + " members"));
  }
  auto made = make_node(op::compose, aggregate);
  for (const term& part : members) made->add_operand(convert(member_type(aggregate, made->operands.size()), part));
  return made;
}

term pair_of(term first, term second) {
  const type& pair = pair_type(*first->of, *second->of);
  return make_node(op::compose, pair, std::move(first), std::move(second));
}

term ordered(const term& left, const term& right) {
  const type& of = *left->of;
  if (of.kind == type_kind::floating) return builtin(bool_type(), "vl_float_less", {left, right});
  if (of.is_scalar()) return operate(bool_type(), "<", left, right);
  term less = literal(bool_type(), 0);
  for (std::size_t index = member_count(of); index-- > 0;) {
    const term mine = member(left, index);
    const term other = member(right, index);
    // Nothing here can trap, so there is no need to branch.
    const term undecided = operate(bool_type(), "!", ordered(other, mine));
    less = operate(bool_type(), "|", ordered(mine, other), operate(bool_type(), "&", undecided, less));
  }
  return less;
}

term equals(const term& left, const term& right) {
  if (left->of->is_scalar()) return operate(bool_type(), "==", left, right);
  term same = literal(bool_type(), 1);
  for (std::size_t index = 0; index < member_count(*left->of); ++index) {
    same = operate(bool_type(), "&", same, equals(member(left, index), member(right, index)));
  }
  return same;
}

term compare(const char* symbol, const term& left, const term& right) {
  if (left->of->is_scalar()) return operate(bool_type(), symbol, left, right);
  const std::string_view which = symbol;
  const term holds = which == "==" || which == "!="  ? equals(left, right)
                     : which == "<" || which == ">=" ? ordered(left, right)
                                                     : ordered(right, left);
  return which == "==" || which.size() == 1 ? holds : operate(bool_type(), "!", holds);
}

term minimum(const term& left, const term& right) {
  if (!left->of->is_scalar()) return choose(ordered(right, left), right, left);
  return builtin(*left->of, left->of->holds_floats() ? "vl_float_min" : "min", {left, right});
}

term maximum(const term& left, const term& right) {
  if (!left->of->is_scalar()) return choose(ordered(left, right), right, left);
  return builtin(*left->of, left->of->holds_floats() ? "vl_float_max" : "max", {left, right});
}

term nothing() { return make_node(op::nothing, void_type()); }

term assign(term element, term value) {
  term typed = convert(*element->of, std::move(value));
  return make_node(op::assign, void_type(), std::move(element), std::move(typed));
}

term sequenced(term first, term second) {
  const type& result = *second->of;
  return make_node(op::sequenced, result, std::move(first), std::move(second));
}

term for_effect(term value) { return make_node(op::effect, void_type(), std::move(value)); }

}  // namespace volley::detail
