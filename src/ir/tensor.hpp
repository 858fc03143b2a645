#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <boost/container/static_vector.hpp>
#include <volley/detail/ir/view.hpp>

namespace volley::detail {

struct dimension {
  std::size_t extent;
  std::size_t stride;

  bool operator==(const dimension&) const = default;
};

template <class T>
using per_axis = boost::container::static_vector<T, max_rank>;

/// A view, taken apart.
struct tensor {
  /// `memory` in rows with these extents.
  static tensor packed(const sequence& memory, number_list extents);

  [[nodiscard]] std::size_t rank() const { return axes.size(); }
  [[nodiscard]] per_axis<std::size_t> extents() const;
  [[nodiscard]] std::size_t size() const;
  /// The number of elements from its first to its last.
  [[nodiscard]] std::size_t span() const;
  [[nodiscard]] bool is_contiguous() const;
  /// Whether its positions and offsets, with room for a border, fit an `int`.
  [[nodiscard]] bool is_small() const;
  /// The axis along which neighbours lie closest.
  [[nodiscard]] std::size_t fastest_axis() const;

  /// At position 0 of an axis, which it loses.
  [[nodiscard]] tensor without(std::size_t which) const;
  [[nodiscard]] tensor part(std::size_t which, std::size_t first, std::size_t extent) const;
  [[nodiscard]] tensor with_last(std::size_t which) const;

  /// As a view.
  [[nodiscard]] sequence elements() const;
  /// Its span, for a kernel that computes offsets by itself and touches all elements.
  [[nodiscard]] sequence spanned() const;
  /// The offset of the element that is `index` in row-major order.
  [[nodiscard]] term offset_at(const term& index) const;
  /// The position, along each axis, of that element.
  [[nodiscard]] per_axis<term> position_at(const term& index) const;

  sequence memory;  ///< Starts at the first element.
  per_axis<dimension> axes;
};

/// An access to a view whose rows are long and contiguous. The last two are functions of the position.
struct row_access {
  term pointer;
  term shift;  ///< Moved this far, the pointer reaches the whole row by positions.
  term left;   ///< The elements from the position to the row's end.
};

/// A port's `body` with such accesses made plain, for pointers that have been moved. They are added to `found`.
term along_rows(const term& body, const term& position, std::vector<row_access>& found);

/// One axis, unless the sequence is all of a view.
tensor tensor_of(const sequence& elements);
std::size_t rank_of(const sequence& elements);
/// Whether it is all of a view that is not contiguous.
bool is_strided(const sequence& elements);
std::string describe_shape(number_list extents);
error check_permutation(number_list order, std::size_t rank);
/// Saturates at `unbounded`.
std::size_t product_of(number_list extents);

/// A kernel argument, except that 1 is part of the source: that makes contiguous rows a class of their own.
term stride_term(const type& of, std::size_t stride);
/// `value / divisor` for a `value` of the index type that is below `bound`, with no division if that is small.
term divided(const term& value, std::size_t divisor, std::size_t bound);

/// Loads a tensor's elements by position. All of its loads share their kernel arguments, of which there is only room
/// for so many.
class tensor_reader {
 public:
  /// Its extents and strides have the integer type `coordinate`.
  tensor_reader(const tensor& from, const type& coordinate);

  /// The offset is computed in the type that all of the positions have.
  [[nodiscard]] term at(std::span<const term> position) const;
  [[nodiscard]] const term& extent(std::size_t which) const { return extents_[which]; }

 private:
  term offset_;
  term load_;
  per_axis<term> extents_;
  per_axis<term> strides_;
};

/// The reader that all functions which capture the view share. Positions have the index type.
tensor_reader reader_of(const sequence& view);

/// Whether it is an offset that `along_rows` would follow.
bool is_row_offset(const node& at);

}  // namespace volley::detail
