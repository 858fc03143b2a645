#include "ir/places.hpp"

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "ir/listing.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {
namespace {

/// A CPU's driver reports no overflow of a work-item's stack.
constexpr std::size_t largest_private_array = 16384;

/// `use(place)` for a part of what `loaded` comes from. The path's first step is its last entry.
term with_place(const term& loaded, std::vector<selector> path, const unary& use) {
  const auto& operands = loaded->operands;
  switch (loaded->kind) {
    case op::member:
    case op::subscript:
      path.push_back({loaded->of, loaded->number, loaded->kind == op::subscript ? operands[1] : nullptr});
      return with_place(operands[0], std::move(path), use);
    case op::choose: {
      const term inside = with_place(operands[1], std::move(path), use);
      return choose(operands[0], inside,
                    sequenced(operands[2], inside->of == &void_type() ? nothing() : zero_of(*inside->of)));
    }
    case op::compose: {
      if (path.empty()) return use(loaded);
      const std::size_t number = path.back().number;
      path.pop_back();
      return with_place(operands[number], std::move(path), use);
    }
    case op::element:
      std::ranges::reverse(path);
      // A copy, since the load itself may already stand for the value that it gave.
      return use(select_path(copy_node(*loaded, {operands.data(), operands.size()}), path));
    default: return use(loaded);
  }
}

/// A built-in's name must have static storage.
const char* interned(std::string name) {
  static auto& guard = *new std::mutex;
  static auto& known = *new std::set<std::string>;
  const std::scoped_lock lock(guard);
  return known.insert(std::move(name)).first->c_str();
}

}  // namespace

term select_path(term whole, std::span<const selector> path) {
  for (const selector& step : path) whole = select_part(std::move(whole), step);
  return whole;
}

term with_part(const term& whole, std::span<const selector> path, const term& value) {
  if (path.empty()) return value;
  if (whole->kind == op::compose && !path[0].index && path[0].number < whole->operands.size()) {
    auto members = whole->operands;
    members[path[0].number] = with_part(members[path[0].number], path.subspan(1), value);
    return compose(*whole->of, {members.data(), members.size()});
  }
  auto made = make_node(op::variable, *whole->of);
  made->number = 1;
  const term copy = std::move(made);
  // The operands are evaluated inside the block, where no other variable is changed.
  return make_node(op::result, *whole->of,
                   make_node(op::block, void_type(), copy, whole, assign(select_path(copy, path), value)));
}

error check_private(const type& whole, std::span<const selector> path) {
  if (path.empty() || whole.size <= largest_private_array) return {};
  return {errc::invalid_argument, "a function changes a part of a value of " + std::to_string(whole.size) +
                                      " bytes, and the limit is 16 KiB: keep it in a vector, and store through a view"};
}

term store_back(const term& loaded, const term& value) {
  return with_place(loaded, {}, [&](const term& place) {
    if (place->kind != op::compose) return assign(place, value);
    term statement = value;
    for (std::size_t which = 0; which < place->operands.size(); ++which)
      statement = sequenced(statement, store_back(place->operands[which], member(value, which)));
    return statement;
  });
}

term atomic_on(const term& loaded, const char* operation, std::initializer_list<term> operands) {
  const type& of = *loaded->of;
  const char kind = of.kind == type_kind::floating ? 'f' : of.kind == type_kind::signed_integer ? 'i' : 'u';
  const char* name = interned(std::string("vl_atomic_") + operation + "_" + kind + std::to_string(8 * of.size));
  return with_place(loaded, {}, [&](const term& place) -> term {
    auto made = make_node(op::builtin, of, make_node(op::address, of, place));
    for (const term& each : operands) made->add_operand(each);
    made->text = name;
    return made;
  });
}

void mark_unwritten(const term& statement, const error& why) {
  listing found;
  found.add(statement);
  for (const access& use : found.accesses()) {
    if (use.writes) use.memory->failures.add(use.bytes, failed_verdict(why));
  }
}

}  // namespace volley::detail
