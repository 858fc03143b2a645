#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace volley::detail {

enum class type_kind : std::uint8_t {
  none,
  boolean,
  signed_integer,
  unsigned_integer,
  floating,
  vector,
  array,
  record
};

struct type;

struct field {
  std::string name;
  std::size_t offset;
  const type* of;

  bool operator==(const field&) const = default;
};

/// An element type as the device sees it. Types are interned, so their addresses identify them.
struct type {
  type_kind kind;
  std::size_t size;
  std::size_t alignment;
  std::string name = {};           ///< Of a record: its name in C++, with its namespaces. May be empty.
  std::vector<field> fields = {};  ///< Of a record.
  const type* lane = nullptr;      ///< Of a vector or an array.
  std::size_t lanes = 0;
  bool is_complex = false;   ///< Of a record: its fields are the real and the imaginary part.
  std::uint32_t number = 0;  ///< Interning gives each its own.

  bool operator==(const type&) const = default;

  [[nodiscard]] bool is_integer() const {
    return kind == type_kind::signed_integer || kind == type_kind::unsigned_integer;
  }
  [[nodiscard]] bool is_scalar() const {
    return is_integer() || kind == type_kind::boolean || kind == type_kind::floating;
  }
  /// An operation on halves computes in `float`, and rounds a result that is one. Kernel files cannot compute with
  /// them.
  [[nodiscard]] bool is_half() const { return kind == type_kind::floating && size == 2; }
  /// Whether arithmetic on it may round.
  [[nodiscard]] bool holds_floats() const;
};

/// The qualified name of `T`, from the name of a function template whose only parameter is `T`. Empty for a template.
std::string name_in(std::string_view function_name);

const type& intern(type description);
const type& scalar_type(type_kind kind, std::size_t size);
const type& void_type();
const type& bool_type();
/// Anything converts to it, and is lost.
const type& ignored_type();
const type& unsigned_type(std::size_t size);
/// The unsigned integer, or vector of them, with lanes of the same size.
const type& unsigned_like(const type& of);
/// `float` for a half, and else the same type: the untyped `sum_t`.
const type& sum_type(const type& of);
/// `ulong`: sizes and positions.
const type& index_type();
/// The narrower of `uint` and `ulong` that holds `most`.
const type& counter_type(std::size_t most);
const type& array_type(const type& lane, std::size_t lanes);
/// A record of `first` and `second`, laid out like `std::pair`.
const type& pair_type(const type& first, const type& second);

}  // namespace volley::detail
