#include "ir/accesses.hpp"

#include <algorithm>

#include "codegen/listing.hpp"

namespace volley::detail {

namespace {

template <class Collides>
bool any_collision(const std::vector<typed_access>& writes, const std::vector<typed_access>& reads, Collides collides) {
  return std::ranges::any_of(writes, [&](const access& write) {
    return write.writes &&
           std::ranges::any_of(reads, [&](const access& read) { return !read.writes && collides(write, read); });
  });
}

bool share_storage(const access& left, const access& right) {
  return left.memory == right.memory && left.bytes.overlaps(right.bytes);
}

bool share_memory(const access& left, const access& right) {
  if (left.memory->where() == place::device || right.memory->where() == place::device)
    return share_storage(left, right);
  return left.memory->addresses(left.bytes).overlaps(right.memory->addresses(right.bytes));
}

}  // namespace

std::vector<typed_access> accesses_of(operand_list inputs, operand_list outputs) {
  recipe description("");
  for (const sequence* in : inputs) {
    if (in != nullptr) description.input("", *in);
  }
  for (const sequence* out : outputs) {
    if (out != nullptr) description.output("", *out, out->element());
  }
  listing found;
  list(description, found);
  std::vector<typed_access> all;
  for (const traced_access& use : found.accesses)
    all.push_back({use, use.element != nullptr ? use.element->of->size : 1});
  return all;
}

bool overlaps(const sequence& in, const sequence& out) {
  if (are_distinct(*in.from(), *out.from())) return false;
  const std::vector<typed_access> all = accesses_of({&in}, {&out});
  return any_collision(all, all, share_storage);
}

bool spoils(const sequence& out, const sequence& in) {
  if (are_distinct(*in.from(), *out.from()) && !in.from()->origin().on_host) return false;
  return any_collision(accesses_of({}, {&out}), accesses_of({&in}, {}), share_memory);
}

}  // namespace volley::detail
