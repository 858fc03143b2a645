#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <volley/core/error.hpp>
#include <volley/detail/ir/type.hpp>

// Terms are the untyped expression graph through which templates describe a call to the compiled library.
namespace volley::detail {

struct node;
class storage;
class verdict;

void intrusive_ptr_add_ref(const node* shared);
void intrusive_ptr_release(const node* shared);

using term = boost::intrusive_ptr<const node>;
using storage_ptr = std::shared_ptr<storage>;
/// Null stands for "known to be well".
using verdict_ptr = std::shared_ptr<verdict>;

/// Functions are kept as tracers: given terms for their arguments, they give a term for the result.
using unary = std::function<term(const term&)>;
using binary = std::function<term(const term&, const term&)>;

const type& type_of(const term& value);

// ---- Leaves ----

/// An argument of the function being traced. Each call gives a distinct one.
term parameter(const type& of);
/// A host value of the call's. It becomes a kernel argument, never source text, and a plan is run again with others, so
/// no strategy may make one or look at one.
term constant(const type& of, const void* bytes);
/// An integer argument that the library chose, such as a stride. A plan only serves the same ones.
term setting(const type& of, std::size_t value);
term index_setting(std::size_t value);
/// A number that is part of the algorithm, and so of the kernel's source.
term literal(const type& of, std::int64_t value);
/// Zero in every member.
term zero_of(const type& of);
/// The value that earlier work leaves at the start of `cell`.
term cell_value(const type& of, storage_ptr cell);
/// Stands in for a value that cannot be had. Any call that uses it fails.
term failed_term(const type& of, verdict_ptr failure);
term failed_term(const type& of, error failure);
/// The same value, whose users fail if `dependency` does.
term depending_on(term value, const verdict_ptr& dependency);

/// Whether the host can read the value with no further kernel: it is a constant, a cell, or a member of one.
bool is_readable(const term& value);
/// Waits for a readable value and copies it out.
error read_value(const term& value, void* to);

// ---- Expressions. Symbols and names must have static storage. ----

/// A prefix or infix operator of C, of one or two characters, on operands that have already been converted.
term operate(const type& result, const char* symbol, term operand);
term operate(const type& result, const char* symbol, term left, term right);
/// A function of OpenCL C or of kernels/lib/prelude.cl. The name `vl_TOPIC_...` brings in
/// kernels/lib/functions/TOPIC.cl.
term builtin(const type& result, const char* name, std::initializer_list<term> arguments);
/// As `static_cast`; member by member between records.
term convert(const type& to, term value);
/// The same bits as another scalar or vector type.
term reinterpret(const type& to, term value);
/// Evaluates only the branch that is taken.
term choose(term condition, term if_true, term if_false);
term member(term aggregate, std::size_t index);
term subscript(term array, term index);

/// Member `number` of an aggregate or, with an `index`, that element of an array or a vector.
struct selector {
  const type* of;
  std::size_t number;
  term index = {};
};

/// Of the member of type `of` that starts at byte `offset`. If there is none, selecting it gives a failed term.
std::size_t member_number(const type& aggregate, std::size_t offset, const type& of);
/// Of the member that a structured binding's name `index` stands for, likewise.
std::size_t binding_number(const type& aggregate, std::size_t index);
term select_part(term whole, const selector& part);

term compose(const type& aggregate, std::span<const term> members);
term pair_of(term first, term second);
/// The default order: `<`, with NaNs last, and lexicographic on records and arrays.
term ordered(const term& left, const term& right);
/// `==`, member by member on aggregates.
term equals(const term& left, const term& right);
/// `symbol` is one of C's six comparisons. Aggregates compare as `ordered` and `equals` do.
term compare(const char* symbol, const term& left, const term& right);
term minimum(const term& left, const term& right);
term maximum(const term& left, const term& right);

// ---- Statements ----

term nothing();
term assign(term element, term value);
/// Evaluates `first`, then gives `second`.
term sequenced(term first, term second);
/// Evaluates `value` for its side effects: closures in it may write through their captured pointers.
term for_effect(term value);

/// What only the device can find out. `describe_fault` has the numbers that each one takes.
enum class fault : std::uint8_t {
  output_too_short = 1,
  input_too_short,
  index_out_of_range,
  outside_view,
  outside_axis,
  bad_segment,
  too_many_regions
};

/// Makes the call fail with `errc::out_of_range`. The kernel runs on, so the caller must also avoid the access.
term report_fault(fault kind, std::initializer_list<term> numbers);

// ---- The user's OpenCL C ----

/// A traced function with fixed parameter types.
struct signature {
  const type* result;
  std::vector<const type*> parameters;
  std::function<term(std::span<const term>)> trace = {};
};

/// A function that OpenCL C can capture and call.
term as_callable(const signature& function);
/// Gives `declared` a body. `source` is OpenCL C that defines `name`.
signature source_function(signature declared, const std::string& name, const std::string& source);
/// Gives `declared` a body. Of the C++ lists `parameters` and `capture_names` only the names are used. `body` is a
/// block of OpenCL C, which sees the captures: values, pointers, or what `as_callable` gives.
signature block_function(signature declared, const char* name, const char* parameters, const char* body,
                         const char* capture_names, std::vector<term> captures);

// ---- What the library can recognise in a function ----

enum class direction : std::uint8_t { unknown, ascending, descending };

/// Whether `less` is the plain order of a scalar type, or its reverse.
direction direction_of(const binary& less, const type& element);
/// Whether it gives `==` or an order of two values, which cannot be meant as a fold.
bool is_comparison(const binary& combine, const type& element);
bool is_commutative(const binary& combine, const type& element);
/// A value that changes no fold which starts from `init`, or null if none is known.
term neutral_value(const binary& combine, const term& init);
/// Whether regrouping `combine` is known to leave every bit of the result as it is.
bool is_exact(const binary& combine, const type& element);

}  // namespace volley::detail
