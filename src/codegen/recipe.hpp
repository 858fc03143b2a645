#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <boost/container/small_vector.hpp>
#include <volley/detail/ir/sequence.hpp>

#include "ir/rewrite.hpp"

namespace volley::detail {

class listing;

/// A kernel file and everything that it leaves open. Every name must have static storage.
///
/// Each method gives the file some macros, listed beside it. They work wherever `env` is in scope: in a kernel that
/// starts `KERNEL name(PARAMS, ...) { BEGIN;`, and in a function declared `f(ENV, ...)` and called `f(env, ...)`.
class recipe {
 public:
  enum class role : std::uint8_t { input, output, function, uniform, alias };

  struct port {
    const char* name;
    role kind;
    const type* of;
    term body;
    std::array<term, 2> arguments;  ///< Null where it has fewer.
    std::size_t section = 0;

    [[nodiscard]] std::span<const term> parameters() const {
      return {arguments.data(), arguments[1] ? 2U : arguments[0] ? 1U : 0U};
    }
  };

  struct definition {
    const char* name;
    std::int64_t value;
    std::size_t section;
  };

  /// `file` is relative to kernels/.
  explicit recipe(const char* file);

  /// `NAME`, a number. It is part of the source, so it must take few values.
  recipe& define(const char* name, std::size_t value);
  /// `name_t`.
  recipe& alias(const char* name, const type& of);
  /// `name_t`, `name_load(i)` and `name_load_run(i, private name_t* to)`. For a plain array also `name_is_array`,
  /// to be tested with `#ifdef`, and `name_data()`, a pointer to its first element. `name_streams(use)` expands to
  /// `use(pointer);` for each array that is read at `i` itself.
  recipe& input(const char* name, const sequence& in);
  /// `name_t`, which is `value`; `name_store(i, v)` and `name_store_run(i, const private name_t* from)`. For a plain
  /// array of that type also `name_is_array` and `name_data()`.
  recipe& output(const char* name, const sequence& out, const type& value);
  /// `name(a)`, and `name_t` for its result.
  recipe& function(const char* name, const unary& function, const type& argument);
  /// `name(a, b)`, and `name_t` for its result.
  recipe& function(const char* name, const binary& function, const type& arguments);
  recipe& function(const char* name, const binary& function, const type& first, const type& second);
  /// `name()`, a value that is the same for all work-items, and `name_t`.
  recipe& uniform(const char* name, term value);
  recipe& uniform(const char* name, const count& value) { return uniform(name, value.as_term()); }

  /// `name`, a variable that the kernel assigns to. It is the value of `leaf`, an `op::shared`, in the other ports.
  recipe& variable(const char* name, term leaf) { return uniform(name, std::move(leaf)); }

  /// Starts a further section, or with null ends the last. What is added in one, `RUN` too, is only seen by a copy of
  /// `file` that comes before the main file. `OWN(name)` makes a name of that copy's own, and `SECTIONS(use)` expands
  /// to `use(number)` for each. Whoever makes sections has ordered what they read and write.
  recipe& section(const char* file);
  /// Has `BEGIN` return unless `condition`, which may be null, holds, and faults name `call`.
  recipe& in_chain(const char* call, const term& condition);

  /// Applies a rule to all of its ports.
  recipe& rewrite(rewriter::rule special);

  /// Says that the kernel is right when an input and an output are the very same elements. Any other overlap of what
  /// it reads and writes makes the plan step down.
  recipe& allow_in_place();
  /// Says that the strategy has made sure that no overlap does harm.
  recipe& allow_overlap();
  /// Lets the kernel take a view with long contiguous rows as a plain array, one row at a time. If there is such a
  /// view, `row_left(i)` gives how many positions from `i` on stay in the same rows, and a function must start with
  /// `ENTER_ROWS(i);` before it loads or stores at those.
  recipe& follow_rows();
  /// Sets `RUN`, the number of elements that `_load_run` and `_store_run` move with accesses of up to `bytes` bytes,
  /// at indices that are multiples of it. It is a power of two: 1 by default, or if some array is not known to be
  /// aligned. Call it after the inputs and outputs.
  std::size_t vectorize(std::size_t bytes = 16);
  /// A further option for the driver's compiler.
  recipe& option(const char* text);

  /// Walks all of it. The key then tells its program from every other.
  void list(listing& found) const;

  /// Whether some port reads a view with `vl::sample`.
  [[nodiscard]] bool samples() const;
  /// Whether some port reaches memory at places that the data decides, and that takes most of its time. It does not
  /// where it samples.
  [[nodiscard]] bool is_scattered() const;
  /// Whether some port of this section has a loop of the user's.
  [[nodiscard]] bool loops() const;

  [[nodiscard]] const char* file() const { return file_; }
  [[nodiscard]] const char* options() const { return options_; }
  [[nodiscard]] const auto& ports() const { return ports_; }
  [[nodiscard]] const auto& definitions() const { return definitions_; }
  /// The parameter `i` of every input and output.
  [[nodiscard]] const term& index() const { return index_; }
  [[nodiscard]] std::size_t run(std::size_t section = 0) const { return sections_[section].run; }
  /// The files of the sections, from number 1 on.
  [[nodiscard]] const char* section_file(std::size_t section) const { return sections_[section].file; }
  [[nodiscard]] std::size_t sections() const { return sections_.size() - 1; }
  [[nodiscard]] bool is_guarded() const { return is_guarded_; }
  [[nodiscard]] bool in_place() const { return in_place_; }
  [[nodiscard]] bool may_overlap() const { return may_overlap_ || sections() != 0; }
  [[nodiscard]] bool follows_rows() const { return follows_rows_; }

 private:
  struct part {
    const char* file = nullptr;
    std::size_t run = 1;
  };

  recipe& add(const char* name, role kind, const type& of, term body = {}, term first = {}, term second = {});

  const char* file_;
  const char* options_ = "";
  term index_;
  boost::container::small_vector<port, 12> ports_;
  boost::container::small_vector<definition, 12> definitions_;
  boost::container::small_vector<part, 1> sections_;
  std::size_t section_ = 0;
  bool is_guarded_ = false;
  bool in_place_ = false;
  bool may_overlap_ = false;
  bool follows_rows_ = false;
};

}  // namespace volley::detail
