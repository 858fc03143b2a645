#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "codegen/parameters.hpp"
#include "codegen/recipe.hpp"
#include "plan/plan.hpp"
#include "plan/tuning.hpp"

namespace volley::detail {

/// One way to do a primitive. Its body asks the planner for scratch and kernels and lists launches; nothing runs until
/// the whole plan stands. After a refusal the planner's methods give placeholders, so a body needs no checks.
struct strategy {
  const char* name;  ///< Null if the body only makes a further choice.
  std::function<void(planner&)> body;
};

/// A recipe that has been built.
struct built_recipe {
  listing found;
  constant_table table;
  storage_ptr table_buffer;
  const cached_program* cached = nullptr;
  std::size_t group = 0;
  std::size_t unsure_width = 0;  ///< What it takes its sub-groups' width to be, if the compiler is free to choose that.
};
using program = std::shared_ptr<const built_recipe>;

/// A kernel argument that follows `PARAMS`.
struct extra_argument {
  extra_argument(storage_ptr block) : scratch(std::move(block)) {}  ///< A global pointer, which may be null.
  extra_argument(std::uint32_t value) : number(value), bytes(sizeof value) {}
  extra_argument(std::uint64_t value) : number(value), bytes(sizeof value) {}
  /// A `ulong` that is the `size` of the bindings.
  static extra_argument bound_size() {
    extra_argument made(std::uint64_t{0});
    made.is_bound_size = true;
    return made;
  }

  storage_ptr scratch;
  std::uint64_t number = 0;
  std::uint8_t bytes = 0;  ///< With `scratch`, those of its epoch.
  bool is_bound_size = false;
};
using extra_arguments = std::initializer_list<extra_argument>;

/// Scratch for look-back descriptors. No 32-bit word in it has `epoch` in its upper half, and its first 128 bytes are
/// zero and must be left so. `epoch` is a `uint` in [1, 2^16).
struct tagged_scratch {
  extra_argument memory;
  extra_argument epoch;
};

/// Why an attempt cannot go on.
enum class setback : std::uint8_t {
  none,
  declined,
  resources,  ///< A smaller shape or another family may do.
  exhausted,  ///< None of them did.
  memory,
  fatal,  ///< No other strategy would do better.
};

/// Makes one plan for one job.
class planner {
 public:
  /// `budget` is the most scratch to plan for. With `heed_refusals`, programs that the device has refused count as
  /// refused again.
  planner(call_state& owner, const outline& job, bindings& bound, std::size_t budget, bool heed_refusals)
      : call_(owner), job_(job), bound_(bound), budget_(budget), heed_refusals_(heed_refusals) {}

  /// Has it make no plan, but only list the builds that one would start with.
  void survey(std::vector<std::function<void()>>& builds) { survey_ = &builds; }
  /// The plan, if nothing has `failed`. `blocks` gets its scratch.
  plan_ptr finish(scratch_list& blocks);
  [[nodiscard]] setback trouble() const { return trouble_; }
  [[nodiscard]] const error& why() const { return why_; }

  // The rest is for strategies.

  [[nodiscard]] const device_facts& device() const { return call_.context().driver->device(); }
  /// The kernels that this attempt is to use.
  [[nodiscard]] family kernels() const { return current_.kernels; }
  /// What those may use.
  [[nodiscard]] const capabilities& can() const;
  [[nodiscard]] std::size_t local_bytes() const {
    return kernels() == family::subgroup ? device().launchable_local_bytes : device().local_bytes;
  }
  /// The shape that this attempt is to use, from one kernel's rows.
  shape tuned(std::span<const tuning> rows, std::size_t element_bytes, std::size_t elements);
  /// The size to plan for. A strategy that asks says that its plan is right for every smaller size too, as for a
  /// pending one. If it is the whole plan, that then serves all of the size's class.
  std::size_t size_class(const count& size);

  /// Uninitialised room for `size.high()` elements.
  sequence scratch(const type& element, const count& size);
  storage_ptr scratch(std::size_t bytes);
  /// Scratch that is all zero, and that the kernels must leave all zero. It costs no launch when warm.
  storage_ptr zeroed_scratch(std::size_t bytes);
  tagged_scratch look_back_scratch(std::size_t bytes);
  /// An estimate of the scratch still to be had. A strategy that asks is repeated, with a smaller figure each time,
  /// while memory turns out to be short.
  std::size_t spare_bytes();

  /// Builds the recipe, or finds it built, for groups of `group` work-items. It defines `GROUP`, and for a file that
  /// includes lib/warp.cl the capabilities.
  program build(recipe& description, std::size_t group);
  /// A launch that may store to the recipe's outputs.
  void launch(const program& built, const char* kernel, std::size_t groups, extra_arguments more = {});
  /// A launch that writes only to the buffers in `more`.
  void prepare(const program& built, const char* kernel, std::size_t groups, extra_arguments more = {});

  /// A launch of the user's kernel. A range among the arguments starts a buffer, or has a sub-buffer or an image.
  void launch(const std::shared_ptr<const built_kernel>& kernel, const nd_range& grid,
              std::span<const routed_argument> arguments);
  /// Between all of one of the outline's `objects` and a range that starts a buffer.
  void copy_image(const storage_ptr& image, const sequence& pixels, bool to_image);

  /// Plans the first strategy that fits. A shortage of kernel resources repeats a strategy with a smaller shape and
  /// then with the next family; a shortage of memory or an overlap moves on to the next strategy. A strategy may
  /// choose in turn, to use another primitive: scratch taken inside a choice is reused by the steps after it.
  void choose(std::initializer_list<strategy> strategies);
  /// The current strategy does not serve this job. Unlike a shortage, that is no fallback.
  void decline();
  /// The current shape needs more of something than the device has.
  void too_large(std::string_view what);
  /// Gives 1, the grid of a strategy that has one group do all the elements. It declines if those would take too long.
  std::size_t lone_group(std::size_t group, std::size_t elements);
  /// Says that, between any two of its launches, the primitive could start again from the data as it then stands.
  void restartable() { current_.restartable = true; }
  /// An exception to that: the data is unfit to start from between the last launch and the next. If that one is
  /// refused, `settle` plans other launches that make the data fit again. It outlives the planner.
  void unsettled(std::function<void(planner&)> settle);
  [[nodiscard]] bool failed() const { return trouble_ != setback::none; }

 private:
  /// One try of one strategy.
  struct attempt {
    family kernels = family::portable;
    std::size_t shrink = 0;
    std::size_t spare_cap = pool::no_limit;
    std::size_t depth = 0;
    // What the body has asked for, and so what is worth varying.
    bool shaped = false;
    bool built = false;
    bool classed = false;
    std::size_t spare_told = 0;
    // The steps from `first_step` on are the attempt's, and those of the last two numbers are a restartable choice's.
    bool restartable = false;
    std::size_t first_step = 0;
    std::size_t restartable_begin = 0;
    std::size_t restartable_end = 0;

    [[nodiscard]] bool restarts(std::size_t end) const {
      return restartable || (restartable_begin == first_step && restartable_end == end);
    }
  };

  static constexpr std::size_t unheld = pool::no_limit;

  void set_back(setback kind, error reason);
  void set_back(const error& reason);
  bool vary(attempt& next, const attempt& tried, setback trouble) const;
  void accept(const attempt& tried, const choices::choice& made);
  void undo(std::size_t steps, std::size_t blocks, std::size_t made);

  storage_ptr take(std::size_t bytes, purpose use);
  [[nodiscard]] std::optional<std::uint32_t> scratch_index(const storage_ptr& memory) const;

  void allow_capabilities(recipe& description, built_recipe& built);
  void pass_images(recipe& description) const;
  void admit(const listing& found);
  storage_ptr upload(const constant_table& table);
  const driver_kernel* find_kernel(const built_recipe& built, const char* name);
  void add_launch(const program& built, const char* name, std::size_t groups, extra_arguments more, bool stores);
  plan::argument buffer_argument(const storage_ptr& memory, const interval& bytes = {});
  plan::argument range_argument(plan::step& launch, const routed_argument& given);
  plan::argument offset_argument(const node& leaf);
  plan::argument value_argument(const node& leaf);

  call_state& call_;
  const outline& job_;
  bindings& bound_;
  std::size_t budget_;
  bool heed_refusals_;
  std::vector<std::function<void()>>* survey_ = nullptr;

  plan made_;
  scratch_list blocks_;
  /// For each block, the depth of the attempt that has it.
  boost::container::small_vector<std::size_t, 4> holders_;
  /// The scratch that the plan would have had with the last block that it was refused.
  std::size_t refused_bytes_ = pool::no_limit;
  /// The number of steps, if one attempt that asked for the size class has made them all.
  std::size_t classed_steps_ = 0;

  attempt current_;
  setback trouble_ = setback::none;
  error why_;
};

}  // namespace volley::detail
