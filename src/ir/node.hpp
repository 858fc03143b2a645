#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <boost/container/small_vector.hpp>
#include <volley/detail/ir/sequence.hpp>

#include "memory/marks.hpp"
#include "runtime/recycled.hpp"

namespace volley::detail {

enum class op : std::uint8_t {
  // Leaves that become kernel arguments.
  constant,  // number, or bytes if it is larger
  count,     // number, plus the contents of `cell` if there is one
  cell,      // the contents of `cell`
  shared,    // a value that the kernel itself sets
  pointer,   // `memory`, advanced like a count and then by its operand, if it has one
  // The rest.
  parameter,
  position,  // The parameter of a recipe's inputs and outputs.
  literal,   // number
  failed,
  prefix,   // text
  infix,    // text
  builtin,  // text
  convert,  // number says that a further conversion starts from the operand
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
  // What ir/trace.cpp makes of loops, branches and assignments. A place is an element or a variable, or a member or a
  // subscript of a place.
  variable,    // number says whether it is ever assigned
  read,        // a place's value
  address,     // of a place
  statements,  // in order
  loop,        // its statement, until a `leave`
  leave,
  block,   // pairs of a variable and its first value, then a statement
  result,  // what a block leaves in variable `number`
};

/// What a node has if one of its operands has.
enum trait : std::uint8_t {
  is_local = 1,     ///< It only has a value inside one function.
  is_volatile = 2,  ///< A statement may change its value.
  has_loop = 4,
};

constexpr std::uint8_t traits_of(op kind) {
  switch (kind) {
    case op::parameter:
    case op::position: return is_local;
    case op::pointer: return is_volatile;
    case op::variable: return is_local | is_volatile;
    case op::loop: return has_loop;
    default: return 0;
  }
}

/// How a kernel has the image object that a pointer stands for. OpenCL 1.2 allows one of the two.
enum class image_use : std::uint8_t { none, read, write };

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

/// Deeper graphs are refused, which keeps every walk over them within the stack.
inline constexpr std::size_t max_depth = 1000;

/// How many terms refer to a node. A copy of a node starts again at one.
struct user_count : std::atomic<std::uint32_t> {
  user_count() : atomic(1) {}
  user_count(const user_count& /*other*/) : user_count() {}
  user_count& operator=(const user_count&) = delete;
};

struct node : recycled<node, 128> {
  static constexpr std::uint16_t most_alignment = 64;

  node(op what, const type& result) : kind(what), traits(traits_of(what)), of(&result) {}

  mutable user_count users;
  op kind;
  std::uint8_t traits;
  coverage touched = coverage::dense;  ///< Of a pointer; else the least dense of the pointers below.
  bool whole = false;
  bool is_setting = false;            ///< Of a constant that the library chose.
  bool is_writable = false;           ///< Of a pointer that OpenCL C has captured.
  image_use image = image_use::none;  ///< Of a pointer in a recipe. It is then the position of a pixel.
  std::uint16_t depth = 1;
  // Of the arrays below that are read or written at the position itself: the largest element, and the number of
  // elements to which all are known to be aligned.
  std::uint16_t widest_stream = 0;
  std::uint16_t stream_alignment = most_alignment;
  const type* of;  ///< A pointer's is that of its elements.
  const char* text = "";
  std::uint64_t number = 0;
  const user_function* definition = nullptr;
  boost::container::small_vector<term, 3> operands;
  std::vector<std::byte> bytes;
  verdict_ptr dependency;
  storage_ptr cell;
  storage_ptr memory;
  interval reach;  ///< The bytes of `memory` that the pointer may touch.

  [[nodiscard]] bool has(trait wanted) const { return (traits & wanted) != 0; }
  [[nodiscard]] bool is_argument() const { return kind <= op::pointer; }
  [[nodiscard]] bool is_stream() const {
    return kind == op::element && operands[1]->kind == op::position && !is_in_image();
  }
  [[nodiscard]] bool is_in_image() const { return kind == op::element && operands[0]->image != image_use::none; }
  /// A constant's value.
  [[nodiscard]] const void* data() const { return bytes.empty() ? static_cast<const void*>(&number) : bytes.data(); }

  void add_operand(const term& operand) { add_operand(term(operand)); }
  void add_operand(term&& operand) {
    depth = std::max(depth, static_cast<std::uint16_t>(operand->depth + 1));
    widest_stream = std::max(widest_stream, operand->widest_stream);
    stream_alignment = std::min(stream_alignment, operand->stream_alignment);
    touched = std::max(touched, operand->touched);
    traits |= operand->traits;
    operands.emplace_back(std::move(operand));
  }
};

struct node_releaser {
  void operator()(const node* unused) const { intrusive_ptr_release(unused); }
};

/// A node that nothing else refers to yet, and that may still be changed.
class new_node : public std::unique_ptr<node, node_releaser> {
 public:
  using unique_ptr::unique_ptr;

  /// One that is too deep becomes a failed term.
  operator term() && { return get()->depth > max_depth ? too_deep(*get()->of) : term(release(), false); }

 private:
  static term too_deep(const type& of);
};

new_node make_node(op kind, const type& of, std::span<const term> operands);

template <std::convertible_to<term>... Operand>
new_node make_node(op kind, const type& of, Operand&&... operands) {
  new_node made(new node(kind, of));
  (made->add_operand(std::forward<Operand>(operands)), ...);
  return made;
}

/// A node like `original`, with other operands.
new_node copy_node(const node& original, std::span<const term> operands);

/// An element of an array. At the position itself, it knows whether runs of it may be moved as vectors.
new_node pointee_at(const term& pointer, const term& index);

/// Whether two terms have the same structure and the same leaves.
bool same_value(const node& left, const node& right);

/// Whether `found` holds for `root` or for a node below it.
bool contains(const node& root, const std::function<bool(const node&)>& found);

/// The numbers of a fault, in the words that follow its kind in a call's status buffer.
inline constexpr std::size_t fault_numbers = 7;
error describe_fault(fault kind, std::span<const std::uint64_t> numbers);
/// Where one status buffer serves several calls, a fault's first word also tells which. The name has static storage.
std::uint64_t fault_of_call(std::uint64_t kind, const char* call);
/// Null if the word names none.
const char* call_of_fault(std::uint64_t word);

}  // namespace volley::detail
