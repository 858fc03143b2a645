#include <algorithm>
#include <array>
#include <vector>

#include "ir/pixel.hpp"
#include "primitive/separable/separable.hpp"
#include "primitive/separable/tuning.hpp"

namespace volley::detail {

namespace {

/// On a GPU, the least of a longer window comes mostly from the least of its blocks.
constexpr std::size_t longest_direct_window = 128;
constexpr std::size_t shortest_run = 4;
constexpr std::size_t widest_tile = 512;
/// What the loops of kernels/separable/cpu.cl take at a time, and the lanes of its vectors.
constexpr std::size_t cpu_loop_bytes = 256;
constexpr std::size_t cpu_lanes = 16;
constexpr std::size_t cpu_line_bytes = 64;
/// Shorter pieces of rows stream badly from memory, and longer ones crowd the cache.
constexpr std::size_t best_piece_bytes = 16384;
/// A weighted sum gains more than it loses by pieces as short as this, if their ring then fits the nearest cache.
constexpr std::size_t shortest_piece_bytes = 2048;
constexpr std::size_t nearest_ring_bytes = 36864;

constexpr std::size_t rounded_up(std::size_t value, std::size_t unit) { return divide_up(value, unit) * unit; }

/// The samples that one result along an axis is made of: `taps` of them, from `before` ahead of its own position.
struct line_window {
  std::size_t axis;
  std::size_t before;
  std::size_t taps;
};

/// Plans the launches of one job. They pass on weighted sums, or keys of which the least is wanted.
class separable_passes {
 public:
  separable_passes(planner& steps, const separable_job& job, const tensor& out)
      : steps_(steps),
        job_(job),
        area_(job.area),
        on_cpu_(steps.kernels() == family::cpu),
        passed_(job.weights ? job.weights->element() : unsigned_type(area_.in.memory.element().size)),
        computed_(on_cpu_ || passed_.size >= 4 ? passed_ : unsigned_type(4)),
        at_(scalar_type(type_kind::signed_integer, !on_cpu_ && area_.in.is_small() && out.is_small() ? 4 : 8)),
        form_(steps.tuned(separable_tuning, computed_.size, out.size())),
        in_{transformed(area_.in.memory, passed_, [this](const term& sample) { return encoded(sample); }),
            area_.in.axes},
        out_{transforming(out.memory, passed_,
                          [this, &to = out.memory.element()](const term& value) { return decoded(to, value); }),
             out.axes} {
    form_.items = std::max(form_.items, shortest_run);
    // A wider halo needs a wider tile, until a refusal has cut the shape.
    const auto fits = [&](std::size_t group) {
      return group <= std::min(widest_tile, steps.device().max_group) &&
             2 * form_.items * (group + 1) * computed_.size <= steps.local_bytes();
    };
    while (!on_cpu_ && form_.items > shortest_run && 6 * reach() > form_.group && fits(2 * form_.group))
      form_.group *= 2;
  }

  void plan() const {
    const bool is_joined = on_cpu_ ? ring_serves_both() : tiles_serve();
    std::vector<std::size_t> axes;
    for (std::size_t axis = z_axis; axis < channel_axis; ++axis) {
      if (area_.radius[axis] != 0) axes.push_back(axis);
    }
    if (axes.empty()) axes.push_back(x_axis);
    if (is_joined && axes.back() == x_axis && area_.radius[y_axis] != 0) axes.erase(axes.end() - 2);
    tensor from = in_;
    for (const std::size_t axis : axes) {
      const tensor to = axis == axes.back() ? out_ : scratch_of(out_.extents());
      const bool is_plane = is_joined && axis != z_axis;
      if (on_cpu_) {
        in_rings(from, to, axis == z_axis ? z_axis : y_axis, is_plane || axis != x_axis, axis == x_axis);
      } else if (is_plane) {
        in_tiles(from, to);
      } else {
        along_lines(from, to, {axis, area_.radius[axis], taps(axis)});
      }
      from = to;
    }
  }

 private:
  /// The greatest is the least of the inverted keys, so both have the same kernels.
  [[nodiscard]] term oriented(const term& key) const {
    return operate(passed_, "^", key, convert(passed_, index_setting(job_.takes_greatest ? ~std::size_t{0} : 0)));
  }

  [[nodiscard]] term encoded(const term& sample) const {
    return job_.weights ? convert(passed_, sample) : oriented(order_key(sample));
  }

  [[nodiscard]] term decoded(const type& to, const term& value) const {
    return quantized(to, job_.weights ? value : from_order_key(area_.in.memory.element(), oriented(value)));
  }

  [[nodiscard]] std::size_t taps(std::size_t axis) const { return 2 * area_.radius[axis] + 1; }
  [[nodiscard]] std::size_t first_weight(std::size_t axis) const {
    return axis == z_axis ? 0 : first_weight(axis - 1) + taps(axis - 1);
  }
  /// The samples that the sum along x reads on either side.
  [[nodiscard]] std::size_t reach() const { return area_.radius[x_axis] * area_.channels(); }
  [[nodiscard]] term number(std::size_t value) const { return setting(at_, value); }

  [[nodiscard]] tensor scratch_of(number_list extents) const {
    return tensor::packed(steps_.scratch(passed_, product_of(extents)), extents);
  }

  /// What kernels/separable/border.cl and all the kernels need.
  [[nodiscard]] recipe described(const char* file, const tensor& in, const tensor& out) const {
    recipe description(file);
    description.alias("at", at_).alias("acc", computed_).define("WEIGHTED", job_.weights ? 1 : 0);
    description.input("in", converted(in.spanned(), computed_)).output("out", out.spanned(), computed_);
    if (job_.weights) description.input("weights", *job_.weights);
    // Repeating an edge adds nothing to a least key, and neither does the greatest key, which takes no loads.
    const bool ignores = !job_.weights && area_.edges.mode == border_mode::clamp;
    const border_mode rule = ignores ? border_mode::constant : area_.edges.mode;
    const auto outside = [&](const term& channel) {
      const term greatest = convert(passed_, index_setting(ignores ? ~std::size_t{0} : 0));
      const term given = encoded(area_.outside(channel));
      return convert(computed_, job_.weights ? given : maximum(given, greatest));
    };
    description.uniform("border", number(static_cast<std::size_t>(rule))).function("outside", unary(outside), at_);
    return description;
  }

  /// The same for a kernel that takes planes, whose rows follow one another along `down`.
  [[nodiscard]] recipe described_planes(const char* file, const tensor& in, const tensor& out, std::size_t down,
                                        std::size_t radius_down, std::size_t radius_across) const {
    const std::size_t deep = z_axis + y_axis - down;
    recipe description = described(file, in, out);
    description.define("CHANNELS", area_.channels()).uniform("width", number(area_.extent(x_axis)));
    description.uniform("height", number(area_.extent(down)));
    description.uniform("radius_y", number(radius_down)).uniform("radius_x", number(radius_across));
    description.uniform("weights_y", number(first_weight(down))).uniform("weights_x", number(first_weight(x_axis)));
    description.uniform("in_plane", number(in.axes[deep].stride)).uniform("in_row", number(in.axes[down].stride));
    description.uniform("out_plane", number(out.axes[deep].stride)).uniform("out_row", number(out.axes[down].stride));
    description.function("in_column", unary([&](const term& sample) { return offset_in_row(in, sample); }), at_);
    description.function("out_column", unary([&](const term& sample) { return offset_in_row(out, sample); }), at_);
    return description;
  }

  /// A weighted sum reads all of its ring for each row, and a least key only a few rows.
  [[nodiscard]] std::size_t most_ring_bytes() const { return std::size_t{1} << (job_.weights ? 19U : 22U); }

  /// Pieces must be longer than their halos, and a ring of them must stay in the cache.
  [[nodiscard]] bool ring_serves_both() const {
    return taps(y_axis) * std::min(4 * reach(), area_.row_samples()) * passed_.size <= most_ring_bytes();
  }

  void in_rings(const tensor& in, const tensor& out, std::size_t down, bool goes_down, bool goes_across) const {
    const std::size_t rows = goes_down ? taps(down) : 1;
    const std::size_t halo = goes_across ? 2 * reach() : 0;
    const std::size_t block = cpu_loop_bytes / passed_.size;
    const bool stays_near = job_.weights && rows * shortest_piece_bytes <= nearest_ring_bytes;
    const std::size_t ring_bytes = stays_near ? nearest_ring_bytes : most_ring_bytes();
    const std::size_t row_bytes = std::min(best_piece_bytes, ring_bytes / rows);
    const std::size_t longest = std::max({row_bytes / passed_.size, 2 * halo, block});
    const std::size_t piece =
        rounded_up(divide_up(area_.row_samples(), divide_up(area_.row_samples(), longest)), block);
    const std::size_t pieces = out.size() / area_.row_samples() * divide_up(area_.row_samples(), piece);
    // Each work-item fills its ring before its first result.
    const std::size_t groups =
        std::min(looping_groups(form_, steps_.device(), out.size()), std::max<std::size_t>(2 * pieces / (rows + 1), 1));
    // Rows that are a power of two apart would share their places in the cache.
    const std::size_t pitch = piece + std::max(cpu_line_bytes / passed_.size, cpu_lanes);
    const std::size_t padded = rounded_up(piece + halo, block) + block;
    const std::size_t room = (rows + 2) * pitch + 2 * padded;

    recipe description =
        described_planes("separable/cpu.cl", in, out, down, rows / 2, goes_across ? area_.radius[x_axis] : 0);
    description.define("BLOCK", block).uniform("piece", number(piece)).uniform("pieces", number(pieces));
    description.uniform("pitch", number(pitch)).uniform("padded", number(padded)).uniform("room", number(room));
    if (job_.weights) {
      const std::size_t bytes = cpu_lanes * passed_.size;
      description.alias(
          "lanes",
          intern({.kind = type_kind::vector, .size = bytes, .alignment = bytes, .lane = &passed_, .lanes = cpu_lanes}));
    }
    const storage_ptr rooms = steps_.scratch(groups * room * passed_.size);
    steps_.launch(steps_.build(description, 1), "filter_pieces", groups, {rooms});
  }

  /// The samples across that a group of kernels/separable/gpu_tiles.cl gives.
  [[nodiscard]] std::size_t tile_width() const {
    const std::size_t unit = form_.items * area_.channels();
    return minus_or_zero(form_.group, 2 * reach()) / unit * unit;
  }

  /// Whether enough of each tile would be results.
  [[nodiscard]] bool tiles_serve() const {
    const std::size_t results =
        std::min(tile_width(), area_.row_samples()) * std::min(form_.items, area_.extent(y_axis));
    return 4 * results >= form_.tile() && (job_.weights || taps(y_axis) <= longest_direct_window);
  }

  void in_tiles(const tensor& in, const tensor& out) const {
    recipe description =
        described_planes("separable/gpu_tiles.cl", in, out, y_axis, area_.radius[y_axis], area_.radius[x_axis]);
    const std::size_t across = divide_up(area_.row_samples(), tile_width());
    const std::size_t down = divide_up(area_.extent(y_axis), form_.items);
    description.define("ITEMS", form_.items).uniform("tile_width", number(tile_width()));
    description.uniform("across", setting(unsigned_type(4), across)).uniform("down", setting(unsigned_type(4), down));
    steps_.launch(steps_.build(description, form_.group), "filter_tiles", across * down * area_.extent(z_axis));
  }

  /// A launch of kernels/separable/gpu_lines.cl, with a work-item for each of `runs` runs along each line.
  void launch_runs(recipe& description, const char* kernel, const tensor& in, const tensor& out,
                   const line_window& reads, std::size_t runs) const {
    tensor grid = in;
    grid.axes[reads.axis].extent = runs;
    const auto run_at = [&](const term& index) {
      per_axis<term> position = grid.position_at(index);
      for (term& each : position) each = convert(at_, each);
      const auto start = [&](const tensor& image) {
        term offset = literal(at_, 0);
        for (std::size_t axis = 0; axis < position.size(); ++axis) {
          if (axis != reads.axis)
            offset = operate(at_, "+", offset, operate(at_, "*", position[axis], number(image.axes[axis].stride)));
        }
        return offset;
      };
      const std::size_t size = at_.size;
      const type& run = intern(
          {.kind = type_kind::record,
           .size = 4 * size,
           .alignment = size,
           .fields = {{"number", 0, &at_}, {"channel", size, &at_}, {"in", 2 * size, &at_}, {"out", 3 * size, &at_}}});
      return compose(run, std::array{position[reads.axis], position[channel_axis], start(in), start(out)});
    };
    description.define("ITEMS", form_.items).define("CHANNELS", 1).function("run_at", unary(run_at), index_type());
    description.uniform("runs", index_setting(grid.size())).uniform("before", number(reads.before));
    description.uniform("in_length", number(in.axes[reads.axis].extent))
        .uniform("in_step", number(in.axes[reads.axis].stride));
    steps_.launch(steps_.build(description, form_.group), kernel, divide_up(grid.size(), form_.group));
  }

  /// For each run, the least of the `blocks` blocks that follow the run's first one.
  [[nodiscard]] sequence least_of_blocks(const tensor& in, const line_window& reads, std::size_t runs,
                                         std::size_t blocks) const {
    per_axis<std::size_t> extents = in.extents();
    extents[reads.axis] = runs;
    const tensor cores = scratch_of(extents);
    extents[reads.axis] = runs + blocks - 1;
    const tensor each = scratch_of(extents);
    recipe description = described("separable/gpu_lines.cl", in, each);
    launch_runs(description.define("BLOCKS", 1), "least_of_blocks", in, each, reads, extents[reads.axis]);
    along_lines(each, cores, {reads.axis, 0, blocks});
    return cores.memory;
  }

  void along_lines(const tensor& in, const tensor& out, const line_window& reads) const {
    const auto [length, step] = out.axes[reads.axis];
    const std::size_t runs = divide_up(length, form_.items);
    const bool is_long = !job_.weights && reads.taps > std::max(longest_direct_window, 2 * form_.items);
    const std::size_t blocks = is_long ? reads.taps / form_.items - 1 : 0;
    recipe description = described("separable/gpu_lines.cl", in, out);
    if (is_long) description.input("cores", converted(least_of_blocks(in, reads, runs, blocks), computed_));
    description.define("BLOCKS", 0)
        .define("ACROSS", step == 1 && runs > 1 ? 1 : 0)
        .define("HAS_CORES", is_long ? 1 : 0);
    description.uniform("taps", number(reads.taps)).uniform("skipped", number(blocks * form_.items));
    description.uniform("first_weight", number(first_weight(reads.axis)));
    description.uniform("out_length", number(length)).uniform("out_step", number(step));
    launch_runs(description, "filter_lines", in, out, reads, runs);
  }

  planner& steps_;
  const separable_job& job_;
  const filter_area& area_;
  bool on_cpu_;
  const type& passed_;
  const type& computed_;  ///< A GPU's registers and local memory are made for words.
  const type& at_;
  shape form_;
  tensor in_;
  tensor out_;
};

}  // namespace

void separable_job::plan(planner& steps, const separable_job& job) {
  plan_apart(steps, "axis by axis", job.area,
             [&](planner& inner, const tensor& out) { separable_passes(inner, job, out).plan(); });
}

}  // namespace volley::detail
