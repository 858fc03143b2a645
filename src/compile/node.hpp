#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <boost/container/small_vector.hpp>
#include <volley/detail/sequence.hpp>

#include "memory/marks.hpp"

namespace volley::detail {

enum class op : std::uint8_t {
  // Leaves that become kernel arguments.
  constant,  // bytes
  count,     // number, plus the contents of `cell` if there is one
  cell,      // the contents of `cell`
  pointer,   // `memory`, advanced like a count and then by its operand, if it has one
  // The rest.
  parameter,
  position,  // The parameter of a recipe's inputs and outputs.
  literal,   // number
  failed,
  prefix,   // text
  infix,    // text
  builtin,  // text
  convert,
  reinterpret,
  choose,
  member,  // number
  subscript,
  compose,
  element,  // pointer, index; number says whether runs of it may be moved as vectors
  nothing,
  assign,
  sequenced,
  effect,
  fault,     // number
  callable,  // parameters, then the body
  call,      // `definition`; arguments, then captures
};

/// A function in the user's OpenCL C. Interned.
struct user_function {
  std::string name;
  /// Whole definitions, or only the block if the library is to write the function's head.
  std::string source;
  bool is_block = false;
  std::vector<std::string> parameters;
  std::vector<std::string> captures;

  auto operator<=>(const user_function&) const = default;
};

struct node {
  node(op what, const type& result) : kind(what), of(&result) {}

  op kind;
  std::uint16_t depth = 1;
  // Of the arrays below that are read or written at the position itself: the largest element, and the number of
  // elements to which all are known to be aligned.
  std::uint16_t widest_stream = 0;
  std::uint16_t stream_alignment = 64;
  const type* of;  ///< A pointer's is that of its elements.
  const char* text = "";
  std::uint64_t number = 0;
  const user_function* definition = nullptr;
  boost::container::small_vector<term, 3> operands;
  boost::container::small_vector<std::byte, 16> bytes;
  verdict_ptr source;
  storage_ptr cell;
  storage_ptr memory;
  interval reach;  ///< The bytes of `memory` that the pointer may touch.
  coverage touched = coverage::dense;
  bool whole = false;

  [[nodiscard]] bool is_argument() const { return kind <= op::pointer; }
  [[nodiscard]] bool is_stream() const { return kind == op::element && operands[1]->kind == op::position; }
};

/// Deeper graphs are refused, which keeps every walk over them within the stack.
inline constexpr std::size_t max_depth = 1000;

std::shared_ptr<node> make_node(op kind, const type& of, std::span<const term> operands = {});
std::shared_ptr<node> make_node(op kind, const type& of, std::initializer_list<term> operands);

/// Whether two terms have the same structure and the same leaves.
bool same_value(const node& left, const node& right);

/// The numbers of a fault, in the words that follow its kind in a call's status buffer.
inline constexpr std::size_t fault_numbers = 7;
error describe_fault(fault kind, std::span<const std::uint64_t> numbers);

}  // namespace volley::detail
