#include <algorithm>
#include <bit>

#include "primitive/tensors.hpp"
#include "primitive/transpose/transpose.hpp"
#include "primitive/transpose/tuning.hpp"

namespace volley::detail {

namespace {

/// Tiles of a large copy that are thinner than this lie too idle to pay.
constexpr std::size_t least_side = 8;
constexpr std::size_t large = std::size_t{1} << 20U;

void copy_tiles(planner& steps, const tensor& in, const tensor& out) {
  const std::size_t row = out.fastest_axis();
  const std::size_t column = in.fastest_axis();
  const std::size_t rows = in.axes[row].extent;
  const std::size_t columns = in.axes[column].extent;
  if (row == column || (in.size() >= large && std::min(rows, columns) < least_side)) return steps.decline();

  const bool on_cpu = steps.kernels() == family::cpu;
  const std::size_t bytes = in.memory.element().size;
  const shape form = steps.tuned(transpose_tuning, bytes, in.size());
  // The CPU's row is in bytes.
  const std::size_t room =
      std::max<std::size_t>(on_cpu ? form.items / std::max<std::size_t>(bytes, 2) : form.tile(), 1);
  const std::size_t side = std::size_t{1} << (static_cast<unsigned>(std::bit_width(room) - 1) / 2);
  const auto planes = [&](const tensor& all) {
    return all.without(std::max(row, column)).without(std::min(row, column));
  };
  const std::size_t tiles = planes(in).size() * divide_up(rows, side) * divide_up(columns, side);
  const type& at = !on_cpu && in.is_small() && out.is_small() ? unsigned_type(4) : index_type();

  recipe description(on_cpu ? "transpose/cpu.cl" : "transpose/gpu.cl");
  description.input("in", in.spanned()).output("out", out.spanned(), in.memory.element());
  description.alias("at", at).define("SIDE", side).uniform("tiles", index_setting(tiles));
  description.uniform("rows", setting(at, rows)).uniform("columns", setting(at, columns));
  description.uniform("in_row", setting(at, in.axes[row].stride))
      .uniform("in_column", stride_term(at, in.axes[column].stride))
      .function("in_plane", offsets_in(planes(in)), index_type());
  description.uniform("out_row", stride_term(at, out.axes[row].stride))
      .uniform("out_column", setting(at, out.axes[column].stride))
      .function("out_plane", offsets_in(planes(out)), index_type());
  const std::size_t groups = on_cpu ? std::min(tiles, looping_groups(form, steps.device(), in.size())) : tiles;
  steps.launch(steps.build(description, std::min(form.group, side * side)), "transpose", groups);
}

}  // namespace

void plan_tiled_copy(planner& steps, const sequence& in, const sequence& out) {
  if (!is_strided(in) && !is_strided(out)) return steps.decline();
  tensor from = tensor_of(in);
  tensor to = tensor_of(out);
  // A contiguous side takes the shape of the other.
  if (!is_strided(in)) from = tensor::packed(in, to.extents());
  if (!is_strided(out)) to = tensor::packed(out, from.extents());
  const bool fits = in.size().known() && from.size() == in.size().high() && from.extents() == to.extents();
  fits ? copy_tiles(steps, from, to) : steps.decline();
}

}  // namespace volley::detail
