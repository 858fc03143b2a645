#include <algorithm>

#include <volley/detail/primitive/images.hpp>
#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/select.hpp>
#include <volley/detail/primitive/sizes.hpp>
#include <volley/detail/primitive/sort.hpp>

#include "ir/access.hpp"
#include "ir/indices.hpp"
#include "primitive/tensors.hpp"

// Entries travel as pairs of a row-major position and a value, and only become coordinates where they are stored.
namespace volley::detail {

namespace {

const type& entry_type(const sparse_parts& parts) { return pair_type(index_type(), parts.values.element()); }

/// The coordinates of each entry, as an array.
sequence coordinates_of(const sparse_parts& parts) {
  return zipped(array_type(index_type(), parts.indices.size()), parts.indices);
}

/// An output of entries.
sequence storing_entries(const sparse_parts& parts) {
  const sequence coordinates = coordinates_of(parts);
  const tensor dense = tensor::packed(parts.values, parts.extents);
  return transforming(paired(coordinates, parts.values), entry_type(parts), [coordinates, dense](const term& entry) {
    return pair_of(compose(coordinates.element(), dense.position_at(member(entry, 0))), member(entry, 1));
  });
}

/// The first `size` entries, with their positions in the tensor that has axis `order[i]` as axis `i`. The user may have
/// written the coordinates, so they are checked: a wrong one gives the position `unbounded`.
sequence loading_entries(call& self, const sparse_parts& parts, const count& size, number_list order) {
  if (product_of(parts.extents) >= endless)
    self.fail(
        {errc::invalid_argument, "a tensor of " + describe_shape(parts.extents) + " has more than 2^61 elements"});
  const sequence stored = fit(self, paired(coordinates_of(parts), parts.values), size, fault::input_too_short);
  return transformed(stored, entry_type(parts), [&parts, order](const term& entry) {
    term position = index_literal(0);
    term inside = literal(bool_type(), 1);
    term complaint = nothing();
    for (const std::size_t axis : order) {
      const term at = member(member(entry, 0), axis);
      const term extent = index_setting(parts.extents[axis]);
      position = index_plus(operate(index_type(), "*", position, extent), at);
      inside = operate(bool_type(), "&", inside, ordered(at, extent));
      complaint = choose(ordered(at, extent), complaint, report_fault(fault::index_out_of_range, {at, extent}));
    }
    return pair_of(choose(inside, position, sequenced(complaint, index_setting(unbounded))), member(entry, 1));
  });
}

per_axis<std::size_t> axes_in_order(std::size_t rank) {
  per_axis<std::size_t> axes;
  while (axes.size() < rank) axes.push_back(axes.size());
  return axes;
}

}  // namespace

count to_coo(call& self, const sequence& in, const sparse_parts& out) {
  const sequence entries = paired(counting(index_setting(0), open_tensor(self, in).size()), in);
  const auto is_set = [&](const term& entry) { return is_not(equals(member(entry, 1), zero_of(in.element()))); };
  return select(self, {with_flags(entries, is_set), storing_entries(out)});
}

void from_coo(call& self, const sparse_parts& in, const count& entries, const sequence& out) {
  const per_axis<std::size_t> order = axes_in_order(in.extents.size());
  const sequence from = loading_entries(self, in, entries, order);
  const sequence dense = open_shaped(self, out, in.extents).elements();
  if (dense.size().high() == 0) return;
  const sequence scattering =
      sink(from.element(), from.size(), dense.origin(), [&](const term& /*index*/, const term& entry) {
        const term position = member(entry, 0);
        return choose(ordered(position, dense.size().as_term()), dense.scattered().store(position, member(entry, 1)),
                      nothing());
      });
  if (!self.failed() && overlaps(from, dense)) self.fail({errc::invalid_argument, "the output overlaps the tensor"});
  map_in_turn(self,
              std::array<map_job, 2>{{{repeated(zero_of(dense.element()), dense.size()), dense}, {from, scattering}}});
}

count permute_coo(call& self, const sparse_parts& in, const count& entries, number_list order,
                  const sparse_parts& out) {
  const per_axis<std::size_t> plain = axes_in_order(in.extents.size());
  self.fail(check_permutation(order, plain.size()));
  const sequence from = loading_entries(self, in, entries, self.failed() ? number_list(plain) : order);
  const sequence positions = self.temporary(index_type(), from.size());
  const sequence values = self.temporary(in.values.element(), from.size());
  map(self, from, paired(positions, values));
  sort(self, positions, values, ordered);
  return map(self, paired(positions, values), storing_entries(out));
}

}  // namespace volley::detail
