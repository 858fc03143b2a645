#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string_view>

#include <volley/detail/core/call.hpp>

#include "codegen/recipe.hpp"
#include "plan/tuning.hpp"

namespace volley::detail {

class plan;
struct plan_state;
struct bound_program;

/// One way to do a primitive. Its body asks the plan for scratch and kernels and lists launches; nothing runs until
/// the whole plan stands. After a refusal the plan's methods give placeholders, so a body needs no checks.
struct strategy {
  const char* name;  ///< Null if the body only makes a further choice.
  std::function<void(plan&)> body;
};

/// A built recipe with its arguments.
using program = std::shared_ptr<bound_program>;

/// A kernel argument that follows `PARAMS`.
struct argument {
  argument(storage_ptr scratch) : memory(std::move(scratch)) {}  ///< A global pointer, which may be null.
  argument(std::uint32_t value) : number(value), bytes(sizeof value) {}
  argument(std::uint64_t value) : number(value), bytes(sizeof value) {}

  storage_ptr memory;
  std::uint64_t number = 0;
  std::size_t bytes = 0;
};

/// Scratch for look-back descriptors. No 64-bit word in it has `epoch` in its upper 31 bits, and its first 128 bytes
/// are zero and must be left so. `epoch` is in [1, 2^31).
struct tagged_scratch {
  storage_ptr memory;
  std::uint32_t epoch;
};

class plan {
 public:
  explicit plan(plan_state& state) : state_(&state) {}

  [[nodiscard]] const device_facts& device() const;
  /// The kernels that this attempt is to use.
  [[nodiscard]] family kernels() const;
  /// The shape that this attempt is to use, from the tuning table's rows for `kernel`.
  shape tuned(std::string_view kernel, std::size_t element_bytes, std::size_t elements);

  /// Uninitialised room for `size.high()` elements.
  sequence scratch(const type& element, const count& size);
  storage_ptr scratch(std::size_t bytes);
  /// Scratch that is all zero, and that the kernels must leave all zero. It costs no launch when warm.
  storage_ptr zeroed_scratch(std::size_t bytes);
  tagged_scratch look_back_scratch(std::size_t bytes);
  /// An estimate of the scratch still to be had. A strategy that asks is repeated, with a smaller figure each time,
  /// while memory turns out to be short.
  std::size_t spare_bytes();

  /// Builds the recipe, or finds it built, for groups of `group` work-items. It defines `GROUP`, and `NVIDIA` as 0
  /// or 1.
  program build(recipe& description, std::size_t group);
  /// A launch that may store to the recipe's outputs.
  void launch(const program& built, const char* kernel, std::size_t groups, std::initializer_list<argument> more = {});
  /// A launch that writes only to the buffers in `more`.
  void prepare(const program& built, const char* kernel, std::size_t groups, std::initializer_list<argument> more = {});

  /// Plans the first strategy that fits. A shortage of kernel resources repeats a strategy with a smaller shape and
  /// then with the next family; a shortage of memory or an overlap moves on to the next strategy. A strategy may
  /// choose in turn, to use another primitive: scratch taken inside a choice is reused by the steps after it.
  void choose(std::initializer_list<strategy> strategies);
  /// The current strategy does not serve this job. Unlike a shortage, that is no fallback.
  void decline();
  /// The current shape needs more of something than the device has.
  void too_large(std::string_view what);
  /// Says that, between any two of its launches, the primitive could start again from the data as it then stands.
  void restartable();
  /// An exception to that: the data is unfit to start from between the last launch and the next. If that one is
  /// refused, `settle` plans other launches that make the data fit again. It outlives this plan.
  void unsettled(std::function<void(plan&)> settle);
  [[nodiscard]] bool failed() const;

 private:
  plan_state* state_;
};

}  // namespace volley::detail
