#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/algorithm/rearrange.hpp>

#include <array>
#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/sizes.hpp>

#include "ir/access.hpp"
#include "ir/indices.hpp"
#include "ir/node.hpp"

// The algorithms that put elements in places which are known from their positions.
namespace volley::detail {

namespace {

/// Runs `statement(i)` for each `i` below `size`. No two of them touch the same element, which the check for overlaps
/// could not tell if loads and stores were given apart.
map_job for_each_index(const sequence& elements, const count& size, const unary& statement) {
  // A work-item runs its statements one after another, so it should get few: as few as it would wide elements.
  return {repeated(index_literal(0), size),
          sink(index_type(), size, elements.origin(),
               [statement](const term& index, const term&) { return statement(index); })};
}

/// Stores `value` at `position`, where `loaded` comes from. An array is written through the same pointer: a CPU's
/// compiler vectorises no loop in which two pointers turn out to meet.
term store_over(const sequence& elements, const term& position, const term& loaded, const term& value) {
  if (elements.array() == nullptr || loaded->kind != op::element) return elements.store(position, value);
  return assign(make_node(op::element, elements.element(), loaded->operands[0], position), value);
}

/// Exchanges two elements, which pass through `carried(position, value)` on their way.
term exchange_elements(const sequence& elements, const term& one, const term& other, const binary& carried) {
  const term at_one = elements.load(one);
  const term at_other = elements.load(other);
  const term from_one = carried(one, at_one);
  const term from_other = carried(other, at_other);
  return sequenced(sequenced(from_one, from_other), sequenced(store_over(elements, one, at_one, from_other),
                                                              store_over(elements, other, at_other, from_one)));
}

/// `in` and `out`, cut to the same size. The call fails if that loses some of `in`.
std::pair<sequence, sequence> fitted_together(call& self, const sequence& in, const sequence& out) {
  const sequence to = room_for(self, in, out);
  const sequence from = in.first(to.size());
  require_end(self, from);
  return {from, to};
}

map_job reversal(const sequence& elements) {
  return for_each_index(elements, (elements.size() + 1) / 2, [elements](const term& index) {
    return exchange_elements(elements, index, index_minus(index_before(elements.size().as_term()), index),
                             [](const term&, const term& value) { return value; });
  });
}

}  // namespace

void reverse(call& self, const sequence& elements) {
  require_end(self, elements);
  map_in_turn(self, std::array{reversal(elements)});
}

void rotate(call& self, const sequence& elements, const count& middle) {
  require_end(self, elements);
  if (!self.failed() && (middle.high() == 0 || (elements.size() - middle).high() == 0)) return;
  // The whole comes first: if host memory has to be brought over in turn, the parts then fit too.
  const count tail = elements.size() - middle;
  map_in_turn(self,
              std::array{reversal(elements), reversal(elements.first(tail)), reversal(elements.slice(tail, middle))});
}

count rotate_copy(call& self, const sequence& in, const count& middle, const sequence& out) {
  const auto [given, to] = fitted_together(self, in, out);
  const sequence from = overlaps(given, to) ? copy_of(self, given) : given;
  const count head = simplify(self, smaller(middle, from.size()));
  const count tail = simplify(self, from.size() - head);
  std::array maps{map_job{from.slice(head, tail), to.first(tail)}, map_job{from.first(head), to.slice(tail, head)}};
  if (head.high() > tail.high()) std::swap(maps[0], maps[1]);
  map_in_turn(self, maps);
  return to.size();
}

count swap_ranges(call& self, const sequence& first, const sequence& second) {
  const sequence right = fit(self, second, first.size(), fault::input_too_short);
  const sequence left = as_long_as(self, first, right);
  const bool is_known = left.array() != nullptr && right.array() != nullptr && left.size().known() &&
                        left.offset().known() && right.offset().known();
  if (is_known && overlaps(right, left)) self.fail({errc::invalid_argument, "the ranges overlap"});
  return map(self, paired(right, left), paired(left, right));
}

term next_permutation(call& self, const sequence& elements, const binary& less) {
  // Seen from the back, the range rises up to the pivot, which takes the place of the first larger element there.
  const sequence back = reversed(elements);
  const count rising = sorted_until(self, back, less);
  const term pivot = rising.as_term();
  const term has_pivot = ordered(pivot, back.size().as_term());
  const sequence too_small = tabulated(bool_type(), rising, back.origin(), [&](const term& index) {
    return choose(has_pivot, is_not(less(back.load(pivot), back.load(index))), literal(bool_type(), 1));
  });
  const term partner = partition_point(self, too_small).as_term();
  term result = evaluate(self, has_pivot);

  // One kernel both does that and reverses the rising part, so that a refused call changes nothing.
  const auto trade = [=](const term& position, const term& value) {
    const term held = back.load(pivot);
    return choose(equals(position, partner), sequenced(held, sequenced(back.store(pivot, value), held)), value);
  };
  const auto step = [=](const term& index) {
    const term other = index_minus(index_before(pivot), index);
    return choose(equals(index, other), back.store(index, trade(index, back.load(index))),
                  exchange_elements(back, index, other, trade));
  };
  map_in_turn(self, std::array{for_each_index(back, (rising + 1) / 2, step)});
  return result;
}

void scatter(call& self, const sequence& in, const sequence& indices, const sequence& wanted, const sequence& out) {
  const auto beside = [&](const sequence& other) { return fit(self, other, in.size(), fault::input_too_short); };
  const sequence moves = paired(paired(in, beside(indices)), beside(wanted));
  const auto store = [&](const term& position, const term& move) {
    const sequence target = gathered(out, repeated(member(member(move, 0), 1), unbounded));
    return choose(member(move, 1), target.store(position, member(member(move, 0), 0)), nothing());
  };
  map(self, moves, sink(moves.element(), moves.size(), out.origin(), store).scattered());
}

count adjacent_difference(call& self, const sequence& in, const sequence& out, const binary& subtract) {
  const auto [from, to] = fitted_together(self, in, out);
  // `map` serves an overlap among the others, however little memory there is.
  const sequence first = from.first(smaller(from.size(), 1));
  const sequence head = overlaps(first, to) ? copy_of(self, first) : first;
  const count pairs = simplify(self, from.size() - 1);
  const auto of_both = [&](const term& both) { return subtract(member(both, 0), member(both, 1)); };
  const sequence neighbours = paired(from.slice(1, pairs), from.first(pairs));
  const sequence differences = transformed(neighbours, type_of(of_both(parameter(neighbours.element()))), of_both);
  map_in_turn(self, std::array{map_job{differences, to.slice(1, pairs)}, map_job{head, to.first(head.size())}});
  return to.size();
}

}  // namespace volley::detail
