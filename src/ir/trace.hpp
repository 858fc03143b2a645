#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <volley/detail/ir/statements.hpp>

#include "ir/node.hpp"

namespace volley::detail {

/// Tells a slot from all others: by its serial if the trace saw it made, and else by its address.
using slot_key = std::pair<std::uint64_t, const slot*>;

struct slot::link {
  struct step {
    const type* of;
    std::size_t number;
    std::optional<slot> index;
  };

  slot_key whole;
  std::vector<step> path;
};

/// Follows the C++ variables of a function while its body runs once on the host.
///
/// A variable has a term for its value, until a loop or a branch inside its own scope touches it: that statement then
/// gets a variable of its own in the kernel, and its result becomes the new value. A statement that changes nothing
/// else is thus a term like any other, and only runs where its results are needed. The others are listed in order.
///
/// Terms are evaluated where they are first needed. So when a value that a statement could change is read after one,
/// it is pinned: evaluated before that statement.
class trace : public recycled<trace, 1> {
 public:
  /// With no policy, it traces one statement that is in no function.
  explicit trace(std::optional<effects> policy);
  trace(const trace&) = delete;
  trace& operator=(const trace&) = delete;
  ~trace();

  /// The live one, or one that it interrupts if that saw the slot made.
  static trace* of(std::uint64_t serial);
  std::uint64_t tick() { return now_++; }
  void fail(const error& mistake);
  term finish(term result);

  // Variables, in trace_variables.cpp.

  term read(const slot& from);
  void assign(slot& to, const term& value);
  [[nodiscard]] slot_key key_of(const slot& whole) const;
  /// Keeps the object of a part, and the value of its whole, to the end.
  void* keep(const slot& whole, std::shared_ptr<void> part);

  // Statements, in trace_statements.cpp.

  void open(term condition);
  void otherwise();
  void close();
  void leave();
  void add_effect(const term& effect);
  void add_call(const term& call);
  void pin_here(const term& value);
  /// Before a choice: a call in one of its sides only runs there, and an atomic cannot.
  void make_lazy(const term& side);

  /// Those whose expressions have yet to end.
  std::vector<const node*> open_atomics;

 private:
  struct statement {
    term what;
    std::uint64_t time;
    std::vector<term> pins;
    bool is_call;
  };

  struct binding {
    term value;
    /// When the slot was made, and when it got that value.
    std::uint64_t born;
    std::uint64_t since;
    /// While a statement has taken it over.
    term variable = {};
    /// Which members of that have been assigned. The last bit stands for all further ones.
    std::uint64_t assigned = 0;
    bool is_changed = false;
  };

  /// The function, a loop's body, or one side of a branch.
  struct scope {
    std::uint64_t opened;
    term condition = {};
    term first_side = {};
    std::vector<statement> statements = {};
    /// For the next statement.
    std::vector<term> pins = {};
    std::vector<binding*> variables = {};
    /// When the scopes inside it were open, in order.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> closed = {};
    /// The outermost scope that it acts on.
    std::size_t reach = unbounded;
  };

  [[nodiscard]] bool saw(std::uint64_t serial) const { return first_ <= serial && serial < now_; }
  [[nodiscard]] std::size_t depth_at(std::uint64_t time) const;
  [[nodiscard]] bool has_escaped(std::uint64_t serial, const term& value) const;
  term escaped(const type& of);
  binding& bind(const slot_key& key, const slot* whole);
  /// The variable that stands for it, if it was made outside the innermost scope.
  const term& take_over(binding& outer);
  std::vector<selector> path_of(const slot& part);
  void give_back(binding& outer, const term& block, std::size_t number);
  void write_back();

  const term& settled(const term& value, std::uint64_t since);
  void add(term what, std::size_t reach, bool is_call = false);
  term end_side();

  std::optional<effects> policy_;
  trace* interrupted_;
  std::uint64_t first_;
  std::uint64_t now_;
  boost::container::small_vector<scope, 1> scopes_;
  std::map<slot_key, binding> bindings_;
  std::set<const node*> pinned_;
  std::vector<std::shared_ptr<void>> parts_;
  error failure_;
};

/// For a value that is used where the function that made it is not being traced.
term escaped_its_call(const type& of);

}  // namespace volley::detail
