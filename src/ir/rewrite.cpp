#include "ir/rewrite.hpp"

#include <algorithm>

namespace volley::detail {
namespace {

term rebuilt(const node& original, std::span<const term> operands) {
  if (original.kind == op::member && !original.dependency) return member(operands[0], original.number);
  new_node made = original.kind == op::element ? pointee_at(operands[0], operands[1]) : copy_node(original, operands);
  made->dependency = original.dependency;
  return made;
}

}  // namespace

rewriter& rewriter::replace(const term& original, term with) {
  done_[original.get()] = {original, std::move(with)};
  return *this;
}

term rewriter::operator()(const term& original) {
  if (const auto found = done_.find(original.get()); found != done_.end()) return found->second.second;
  auto operands = original->operands;
  for (term& operand : operands) operand = (*this)(operand);
  const std::span<const term> given(operands.data(), operands.size());
  term result = special_ ? special_(*original, given) : nullptr;
  // Each copy of a statement has variables of its own, since one copy may come to lie inside another.
  if (!result)
    result = operands == original->operands && original->kind != op::variable ? original : rebuilt(*original, given);
  replace(original, result);
  return result;
}

term naming_faults(const term& value, const char* call) {
  const auto is_unnamed = [](const node& at) { return at.kind == op::fault && call_of_fault(at.number) == nullptr; };
  if (!contains(*value, is_unnamed)) return value;
  return rewriter([&](const node& original, std::span<const term> operands) -> term {
    if (!is_unnamed(original)) return nullptr;
    auto made = copy_node(original, operands);
    made->number = fault_of_call(original.number, call);
    return made;
  })(value);
}

}  // namespace volley::detail
