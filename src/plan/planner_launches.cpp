// How recipes become the steps of a plan, whose arguments are places in the bindings.
#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <utility>

#include "codegen/parameters.hpp"
#include "codegen/program_source.hpp"
#include "plan/planner.hpp"
#include "runtime/quirks.hpp"
#include "runtime/status.hpp"

namespace volley::detail {
namespace {

using argument_kind = plan::argument::kind;

/// A CPU's driver keeps them all on one stack, with a copy for each unrolled call, and does not check that they fit.
constexpr std::size_t most_group_variable_bytes = std::size_t{256} << 10U;

plan::argument number_argument(std::uint64_t value, std::size_t bytes) {
  const auto narrow = static_cast<std::uint32_t>(value);
  if (bytes == sizeof narrow) std::memcpy(&value, &narrow, sizeof narrow);
  return {.what = argument_kind::number, .bytes = static_cast<std::uint8_t>(bytes), .number = value};
}

}  // namespace

// The job's outline has been admitted. More only turns up if a function gives other terms at each trace.
void planner::admit(const listing& found) {
  call_.depend_on(found.dependency);
  for (const access& use : found.accesses()) {
    if (scratch_index(use.memory) || std::ranges::count(job_.found.accesses(), use.memory, &access::memory) != 0)
      continue;
    call_.admit(use);
    if (!use.memory->is_buffer())
      call_.fail({errc::invalid_argument, "a function makes a view of host memory or of an image object: capture it"});
  }
  if (call_.failure) set_back(setback::fatal, call_.failure);
}

// A job either only reads or only writes an image object that has no stand-in.
void planner::pass_images(recipe& description) const {
  const auto uses = job_.found.accesses();
  const auto is_image = [&](const access& use) { return !use.memory->is_buffer() && bound_.is_direct(use.memory); };
  if (std::ranges::none_of(uses, is_image)) return;
  description.rewrite([&](const node& at, std::span<const term> operands) -> term {
    const auto use = std::ranges::find(uses, at.memory, &access::memory);
    if (at.kind != op::pointer || use == uses.end() || !is_image(*use)) return nullptr;
    new_node made = copy_node(at, operands);
    made->image = use->writes ? image_use::write : image_use::read;
    return made;
  });
}

void planner::allow_capabilities(recipe& description, built_recipe& built) {
  const auto& [lanes, width, shuffles, progress, async_copies, widths] = can();
  description.define("WARP_SIZE", width).define("SHUFFLES", shuffles ? 1 : 0).define("PROGRESS", progress ? 1 : 0);
  if (lanes == dialect::none) return;
  if (built.group < width || built.group > width * width) too_large("a group is not from 1 to a warp's worth of warps");
  description.define("ASYNC_COPIES", async_copies ? 1 : 0);
  if (lanes == dialect::ptx) {
    description.define("PTX", device().compute_capability / 10);
  } else if (lanes == dialect::amdgcn) {
    description.define("AMDGCN", 1);
  } else {
    description.define(lanes == dialect::intel ? "INTEL" : "KHRONOS", 1)
        .define("PINS_WARP_SIZE", widths.empty() ? 0 : 1);
    description.option(sub_group_options(device()));
    if (widths.empty()) built.unsure_width = width;
  }
}

program planner::build(recipe& description, std::size_t group) {
  if (failed()) return nullptr;
  current_.built = true;
  const auto built = std::make_shared<built_recipe>();
  built->group = group;
  description.define("GROUP", group);
  if (includes(description.file(), "lib/warp.cl")) allow_capabilities(description, *built);
  if (job_.step != nullptr) description.in_chain(job_.step, job_.proceeds);
  pass_images(description);
  description.list(built->found);
  admit(built->found);
  if (!description.may_overlap() && built->found.has_hazard(description.in_place()))
    set_back(setback::declined, {errc::invalid_argument, "an output overlaps what the call reads"});
  if (device().is_cpu() && group > 1 && group * built->found.variable_bytes > most_group_variable_bytes)
    too_large("a group's variables would overflow a thread's stack");
  if (failed()) return nullptr;
  if (survey_ != nullptr) {
    survey_->emplace_back([&programs = *call_.context().programs, description, built] {
      static_cast<void>(programs.find(description, built->found, true));
    });
    return built;
  }

  const result<const cached_program*> cached =
      call_.context().programs->find(description, built->found, heed_refusals_);
  const error failure = cached && built->found.reports_faults ? call_.status_buffer().error() : cached.error();
  if (failure) set_back(failure);
  built->cached = cached.value_or(nullptr);
  built->table = table_for(built->found, device());
  if (!built->table.entries.empty()) built->table_buffer = upload(built->table);
  return built;
}

// Launches carry the bytes, since the driver copies their arguments at once. A transfer would need host memory that
// lasts until it has run.
storage_ptr planner::upload(const constant_table& table) {
  const std::size_t length = std::min(plan::largest_piece, std::bit_floor(room_for_parameters(device())));
  storage_ptr buffer = scratch(divide_up(table.bytes, length) * length);
  recipe description("constants/any.cl");
  const program built = build(description.define("PIECE_BYTES", length), 1);
  const std::size_t first_step = made_.steps.size();
  for (std::uint64_t piece = 0; piece * length < table.bytes && !failed(); ++piece) {
    prepare(built, "put_constants", 1, {buffer, piece});
    if (!failed()) made_.steps.back().arguments.push_back({.what = argument_kind::piece, .number = length});
  }
  for (const auto& [leaf, offset] : table.entries) {
    const plan::argument value = value_argument(*leaf);
    for (std::size_t done = 0; done < leaf->of->size && !failed();) {
      const std::size_t to = (offset + done) % length;
      const std::size_t bytes = std::min(length - to, leaf->of->size - done);
      made_.steps[first_step + (offset + done) / length].piece.push_back({value, done, to, bytes});
      done += bytes;
    }
  }
  return buffer;
}

const driver_kernel* planner::find_kernel(const built_recipe& built, const char* name) {
  const result<const driver_kernel*> kernel = built.cached->built()->kernel(name);
  if (!kernel) {
    set_back(kernel.error());
    return nullptr;
  }
  // NVIDIA's driver launches larger groups than it reports.
  const bool trusts_driver = can().lanes != dialect::ptx;
  if ((*kernel)->local_bytes > local_bytes()) {
    too_large("a kernel needs " + describe_bytes((*kernel)->local_bytes) + " of local memory, and there are " +
              describe_bytes(local_bytes()));
  } else if (trusts_driver && built.group > (*kernel)->max_group) {
    too_large("a kernel cannot run in groups of " + std::to_string(built.group));
  } else if (built.unsure_width != 0 && sub_group_width(**kernel, device(), built.group) != built.unsure_width) {
    too_large("a kernel's sub-groups do not have " + std::to_string(built.unsure_width) + " lanes");
  }
  return failed() ? nullptr : *kernel;
}

plan::argument planner::buffer_argument(const storage_ptr& memory, const interval& bytes) {
  if (!memory) return plan::argument::null_buffer();
  if (const auto index = scratch_index(memory)) return {.what = argument_kind::scratch, .index = *index};
  return {.what = argument_kind::buffer, .index = bound_.buffer_of(memory, bytes)};
}

plan::argument planner::offset_argument(const node& leaf) {
  if (leaf.kind == op::count && !leaf.cell && job_.is_job_size(leaf.number)) return {.what = argument_kind::size};
  if (!leaf.memory || scratch_index(leaf.memory)) return number_argument(leaf.number, sizeof leaf.number);
  const bindings::location at = bound_.location_of(leaf);
  return {.what = argument_kind::offset, .index = at.buffer, .number = at.offset};
}

plan::argument planner::value_argument(const node& leaf) {
  if (!leaf.is_setting) return {.what = argument_kind::constant, .index = bound_.constant_like(leaf)};
  return {.what = argument_kind::number, .bytes = static_cast<std::uint8_t>(leaf.of->size), .number = leaf.number};
}

void planner::add_launch(const program& built, const char* name, std::size_t groups, extra_arguments more,
                         bool stores) {
  if (!failed() && groups > most_work_items / built->group) too_large("a grid would have 2^32 work-items");
  const driver_kernel* kernel = failed() || groups == 0 || survey_ != nullptr ? nullptr : find_kernel(*built, name);
  if (kernel == nullptr) return;
  std::vector<plan::argument> arguments;
  arguments.reserve(kernel->arguments.size());
  for_each_parameter(built->found, built->table, [&](parameter_role role, const node* leaf) {
    switch (role) {
      case parameter_role::value: return arguments.push_back(value_argument(*leaf));
      case parameter_role::buffer: return arguments.push_back(buffer_argument(leaf->memory, leaf->reach));
      case parameter_role::offset: return arguments.push_back(offset_argument(*leaf));
      case parameter_role::cell: return arguments.push_back(buffer_argument(leaf->cell));
      case parameter_role::table: return arguments.push_back(buffer_argument(built->table_buffer));
      case parameter_role::status:
        return arguments.push_back(built->found.reports_faults ? plan::argument{argument_kind::status}
                                                               : plan::argument::null_buffer());
    }
  });
  for (const extra_argument& each : more) {
    arguments.push_back(each.scratch || each.bytes == 0 ? buffer_argument(each.scratch)
                                                        : number_argument(each.number, each.bytes));
    if (each.is_bound_size) arguments.back() = {argument_kind::size};
    if (each.scratch && each.bytes != 0) arguments.back() = {argument_kind::epoch, each.bytes, arguments.back().index};
  }
  made_.reports_faults = made_.reports_faults || built->found.reports_faults;
  plan::step& added = made_.steps.emplace_back(plan::step{.kernel = kernel,
                                                          .program = built->cached,
                                                          .grid = nd_range::flat(groups * built->group, built->group),
                                                          .arguments = std::move(arguments)});
  if (!stores) return;
  for (const access& use : built->found.accesses()) {
    if (use.writes && !scratch_index(use.memory)) added.written.push_back(bound_.buffer_of(use.memory, use.bytes));
  }
  added.spoils_input = overlaps(built->found.accesses(), job_.found.accesses(),
                                [](const access& write, const access& read) { return write.memory == read.memory; });
}

void planner::launch(const program& built, const char* kernel, std::size_t groups, extra_arguments more) {
  add_launch(built, kernel, groups, more, true);
}

void planner::prepare(const program& built, const char* kernel, std::size_t groups, extra_arguments more) {
  add_launch(built, kernel, groups, more, false);
}

plan::argument planner::range_argument(plan::step& launch, const routed_argument& given) {
  if (!given.has_elements()) return plan::argument::null_buffer();
  const sequence& range = given.elements;
  const plan::argument whole = buffer_argument(given.image ? given.image : range.array()->memory());
  if (given.is_written() && whole.what == argument_kind::buffer) launch.written.push_back(whole.index);
  if (given.part_bytes == 0) return whole;
  const bindings::location at = bound_.location_of(*range.array()->pointer(range.part()));
  const plan::buffer_part part{at.buffer, at.offset, range.element().size, given.part_bytes};
  // Equal parts are one sub-buffer, since two may not overlap.
  const auto index = static_cast<std::uint32_t>(std::ranges::find(launch.parts, part) - launch.parts.begin());
  if (index == launch.parts.size()) launch.parts.push_back(part);
  return {.what = argument_kind::part, .index = index};
}

void planner::launch(const std::shared_ptr<const built_kernel>& kernel, const nd_range& grid,
                     std::span<const routed_argument> arguments) {
  if (failed()) return;
  // Nobody knows what it reads, so it must not run twice.
  plan::step next{.kernel = kernel->entry, .user = kernel, .grid = grid, .spoils_input = true};
  for (const routed_argument& each : arguments) {
    if (each.passed == launch_argument::kind::local) {
      next.arguments.push_back({.what = argument_kind::local, .number = each.local_bytes});
    } else if (each.passed == launch_argument::kind::value) {
      next.arguments.push_back(value_argument(*each.value));
    } else if (each.passed == launch_argument::kind::sampler) {
      next.arguments.push_back(number_argument(reinterpret_cast<std::uintptr_t>(each.sampler), sizeof(cl_sampler)));
    } else {
      next.arguments.push_back(range_argument(next, each));
    }
  }
  made_.steps.push_back(std::move(next));
}

void planner::copy_image(const storage_ptr& image, const sequence& pixels, bool to_image) {
  if (failed()) return;
  plan::step next{.copies = to_image ? plan::image_copy::to_image : plan::image_copy::from_image,
                  .arguments = {buffer_argument(image), buffer_argument(pixels.array()->memory())}};
  const plan::argument& target = next.arguments[to_image ? 0 : 1];
  if (target.what == argument_kind::buffer) next.written.push_back(target.index);
  made_.steps.push_back(std::move(next));
}

plan_ptr planner::finish(scratch_list& blocks) {
  made_.writes.resize(bound_.buffers.size());
  for (const plan::step& each : made_.steps) {
    for (const std::uint32_t buffer : each.written) made_.writes[buffer] = 1;
  }
  for (std::uint32_t index = 0; index < bound_.constants.size(); ++index) {
    if (const std::uint32_t first = bound_.constant_like(*bound_.constants[index]); first != index)
      made_.equal_constants.emplace_back(first, index);
  }
  made_.restarts = current_.restarts(made_.steps.size());
  made_.serves_size_class = classed_steps_ == made_.steps.size();
  made_.may_be_kept = made_.may_be_kept && budget_ == pool::no_limit && bound_.is_as_outlined();
  blocks = std::move(blocks_);
  return std::make_shared<const plan>(std::move(made_));
}

}  // namespace volley::detail
