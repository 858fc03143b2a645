#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/algorithm/selection.hpp>
#include <volley/detail/primitive/segments.hpp>

#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/reduce.hpp>
#include <volley/detail/primitive/sizes.hpp>
#include <volley/detail/primitive/sort.hpp>

#include "ir/indices.hpp"

// Cut a range into blocks, and order those by their least elements. The least k elements all lie in the first k blocks,
// so only they need sorting. That holds for any comparator and any data, and the host knows how much it will be.
namespace volley::detail {

namespace {

/// With smaller blocks, sorting everything is as quick.
constexpr std::size_t smallest_block = 4;

/// Balances the number of blocks against the elements in `k` of them.
std::size_t block_size(const count& size, const count& k) {
  return std::size_t{1} << (std::bit_width((size.high() / std::max<std::size_t>(k.high(), 1)) | 1U) - 1) / 2;
}

/// 0, 1, 2 and so on, in a type no wider than they need.
sequence numbering(call& self, const count& size) {
  const type& number = counter_type(size.high());
  return copy_of(self, counting(literal(number, 0), size));
}

/// The numbers of the blocks from `first` on, by their least elements. Those with none below `ceiling` come last.
sequence order_of_blocks(call& self, const sequence& in, const count& first, const count& blocks, std::size_t block,
                         const term& ceiling, const binary& less) {
  const sequence least = self.temporary(in.element(), blocks);
  const auto start_of = [&](const term& index) {
    return index_plus(first.as_term(), operate(index_type(), "*", index, index_setting(block)));
  };
  const auto lesser = [&](const term& left, const term& right) { return choose(less(right, left), right, left); };
  reduce_segments(self, {in, tabulated(index_type(), blocks + 1, {}, start_of), least, ceiling, lesser, true});
  sequence order = numbering(self, blocks);
  sort(self, least, order, less);
  return order;
}

/// A view, to read and write, of the first `k` elements of `in` and of all others that could be among its least `k`.
/// Nothing if that would be much of the range.
std::optional<sequence> contenders(call& self, const sequence& in, const count& k, const binary& less) {
  const count& size = in.size();
  const std::size_t block = block_size(size, k);
  if (block < smallest_block || self.failed()) return std::nullopt;

  // The first k elements take part anyway, so what is not less than their greatest does not matter.
  const count taken = simplify(self, smaller(larger(k, 1), size));
  const sequence any = copy_of(self, in.first(smaller(size, 1)));
  const auto greater = [&](const term& left, const term& right) { return choose(less(left, right), right, left); };
  const term ceiling = reduce(self, in.first(taken), self.value_of(any), greater);

  // So do the few that fill no block.
  const count blocks = simplify(self, (size - taken) / block);
  const count front = simplify(self, smaller(size - blocks * block, taken.high() + block - 1));
  const sequence order = order_of_blocks(self, in, front, blocks, block, ceiling, less);

  const auto position_of = [=](const window& part, const term& index) {
    const term at = index_plus(part.offset.as_term(), index);
    const term beyond = index_minus(at, front.as_term());
    const term shift = index_setting(static_cast<std::size_t>(std::countr_zero(block)));
    const term rank = operate(index_type(), ">>", beyond, shift);
    const term moved = index_minus(convert(index_type(), order.load(rank)), rank);
    return choose(ordered(at, front.as_term()), at, index_plus(at, operate(index_type(), "<<", moved, shift)));
  };
  const sequence all = in.scattered();
  return lazy(
      in.element(), simplify(self, front + smaller(taken, blocks) * block), in.origin(),
      [=](const window& part, const term& index) { return all.load(position_of(part, index)); },
      [=](const window& part, const term& index, const term& value) {
        return all.store(position_of(part, index), value);
      });
}

/// `keys`, or none of them if `rank` is their end.
sequence unless_at_end(call& self, const sequence& keys, const count& rank) {
  const count& size = keys.size();
  if (rank.high() < size.low() || self.failed()) return keys;
  if ((size - rank).high() == 0) return keys.first(count(0).depending_on(size));
  const term kept = choose(ordered(rank.as_term(), size.as_term()), size.as_term(), index_literal(0));
  return keys.first(simplify(self, count(kept, 0, size.high())));
}

}  // namespace

sequence sorted_copy(call& self, const sequence& in, const binary& less) {
  sequence copy = copy_of(self, in);
  sort(self, copy, std::nullopt, less);
  return copy;
}

count copy_least(call& self, const sequence& in, const sequence& out, const count& k, const binary& less) {
  require_end(self, in);
  const sequence to = fit(self, out, simplify(self, smaller(k, in.size())), fault::output_too_short);
  if (is_idle(self, to)) return 0;
  return map(self, sorted_copy(self, contenders(self, in, to.size(), less).value_or(in), less).first(to.size()), to);
}

void sort_least(call& self, const sequence& keys, const count& k, const binary& less) {
  if (is_idle(self, keys) || (k.high() == 0 && !self.failed())) return;
  bool has_selected = false;
  const auto select = [&] {
    const std::optional<sequence> view = contenders(self, keys, k, less);
    if (view) map(self, sorted_copy(self, *view, less), *view);
    has_selected = view.has_value();
  };
  if (!self.tries(select) || !has_selected) sort(self, keys, std::nullopt, less);
}

void place_nth(call& self, const sequence& range, const count& rank, const binary& less) {
  const sequence keys = unless_at_end(self, range, rank);
  const count from_end = keys.size() - rank;
  if (from_end.high() > rank.high() || block_size(keys.size(), from_end) < smallest_block) {
    return sort_least(self, keys, rank + 1, less);
  }
  sort_least(self, reversed(keys), from_end, exchanged(less));
}

count sort_positions(call& self, const sequence& in, const sequence& out, const binary& less) {
  require_end(self, in);
  const std::size_t numbered = positions_held(out.element());
  if (in.size().low() > numbered) self.fail({errc::out_of_range, "the index type is too narrow for the input"});
  const sequence to = fit(self, out.first(smaller(out.size(), numbered)), in.size(), fault::output_too_short);
  if (is_idle(self, to)) return 0;
  const sequence positions = numbering(self, to.size());
  sort(self, copy_of(self, in.first(to.size())), positions, less);
  return map(self, positions, to);
}

}  // namespace volley::detail
