#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>

#include <volley/detail/ir/slot.hpp>

// How templates tell the live trace about functions, loops, branches and effects.
namespace volley::detail {

enum class effects : std::uint8_t { refused, allowed };

/// The trace of one call of a function. It is live while this is.
class function_trace {
 public:
  explicit function_trace(effects policy = effects::refused);
  function_trace(const function_trace&) = delete;
  function_trace& operator=(const function_trace&) = delete;
  ~function_trace();

  /// The function's effects and then `result`, or a failed term if it made a mistake.
  term finish(term result);

 private:
  std::unique_ptr<trace> trace_;
};

/// The term that `body` gives. A function that another calls is a part of that one.
template <class Body>
term traced(const Body& body) {
  if (is_tracing()) return body();
  function_trace own;
  return own.finish(body());
}

/// A loop without end, or a branch. What is traced while this lives is its body.
class statement_scope {
 public:
  /// A loop if `condition` is null.
  explicit statement_scope(term condition = nullptr);
  statement_scope(const statement_scope&) = delete;
  statement_scope& operator=(const statement_scope&) = delete;
  ~statement_scope();

  /// Starts a branch's other side.
  void otherwise();
  /// Fails the function.
  void refuse(const char* mistake);

 private:
  /// For a statement that is in no function.
  std::unique_ptr<trace> own_;
  trace* within_;
};

void leave_loop();

/// The default argument of an atomic, which thus lives until the end of the expression that the atomic is written in.
class full_expression {
 public:
  full_expression() = default;
  full_expression(const full_expression&) = delete;
  full_expression& operator=(const full_expression&) = delete;
  ~full_expression();

  /// `operation` is what follows `vl_atomic_` in kernels/lib/functions/atomic.cl. Gives the old value.
  term atomic(const char* operation, const slot& element, std::initializer_list<term> operands);

 private:
  term made_;
};

/// `choose`, for sides that the user wrote.
term choose_between(term condition, term if_true, term if_false);
/// Follows each call of a `vl::function`, since OpenCL C may write to the views that it has captured.
term after_call(term result);
/// For a value that is used later without being read again: no statement in between changes it.
term kept_as_it_is(term value);

}  // namespace volley::detail
