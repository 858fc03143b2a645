#pragma once

#include <array>
#include <functional>
#include <optional>
#include <volley/detail/primitive/images.hpp>

#include "plan/planner.hpp"
#include "staging/bands.hpp"

// What the filters share: their operands, their kernels' view of those, and their bands.
namespace volley::detail {

enum filter_axis : std::uint8_t { z_axis, y_axis, x_axis, channel_axis };

inline constexpr std::size_t largest_radius = std::size_t{1} << 20U;

/// The part of a job that all filters have. Its views have the four axes above and the same extents, and are not empty.
/// A **sample** is one channel of one pixel; kernels count those along x.
struct filter_area {
  [[nodiscard]] std::size_t extent(std::size_t axis) const { return in.axes[axis].extent; }
  [[nodiscard]] std::size_t channels() const { return extent(channel_axis); }
  [[nodiscard]] std::size_t row_samples() const { return extent(x_axis) * channels(); }
  /// The value of a constant border in a channel.
  [[nodiscard]] term outside(const term& channel) const;

  tensor in;
  tensor out;
  border_rule edges;
  triple radius;  ///< How far the filter reads on either side.
};

void describe(outline& to, const filter_area& area);

/// The offset from a row's start of the row's sample number `sample`, in the type of that.
term offset_in_row(const tensor& image, const term& sample);

/// Plans `body(planner, out)`: into the area's output or, if that overlaps the input, into scratch.
void plan_apart(planner& steps, const char* name, const filter_area& area,
                const std::function<void(planner&, const tensor&)>& body);

/// Filters a band together with its halo, as an image of its own, and keeps only its middle.
void plan_band(planner& steps, const filter_area& area, const tensor& tail, std::size_t axis, std::size_t before,
               const std::function<void(const filter_area&)>& filter);

/// A `band`, whose head and output are the filter's.
template <class Job>
struct band_job {
  friend void describe(outline& to, const band_job& job) {
    describe(to, job.filter);
    to.number(job.axis).number(job.before);
    if (job.tail.size() != 0) to.reads(job.tail);
  }

  static void plan(planner& steps, const band_job& job) {
    plan_band(steps, job.filter.area, job.tail, job.axis, job.before, [&](const filter_area& whole) {
      Job own = job.filter;
      own.area = whole;
      Job::plan(steps, own);
    });
  }

  static void stream(call& self, const Job& job) {
    const filter_area& area = job.area;
    for_each_band(self, area.in, area.out, area.radius, area.edges.mode == border_mode::wrap,
                  [&](pipeline& pipe, const band& part) {
                    band_job own{job, part.tail, part.axis, part.before};
                    own.filter.area.in = part.head;
                    own.filter.area.out = part.out;
                    return pipe.pass(own, plan);
                  });
  }

  Job filter;
  tensor tail;
  std::size_t axis;
  std::size_t before;
};

/// Makes a filter's arguments into an area, whose samples are at first whole pixels, and runs the filter's job.
class filter_operands {
 public:
  filter_operands(call& self, const sequence& in, const sequence& out, const border_rule& edges);

  /// The input's, as it was given.
  [[nodiscard]] const per_axis<std::size_t>& extents() const { return extents_; }
  /// The number that the input's first axis has among z, y and x.
  [[nodiscard]] std::size_t first_axis() const { return minus_or_zero(channel_axis, extents_.size()); }
  /// The type in which its weighted sums are computed.
  [[nodiscard]] const type& weight() const;

  /// Along each of the input's axes.
  void set_radius(std::size_t radius);
  void split_channels();
  /// Reorders z, y and x so that rows are as long and as dense as can be. Gives the former number of each.
  triple straighten();

  /// `Job` has an `area`, and a static `plan`.
  template <class Job>
  void filter(const Job& job) const {
    if (area.out.size() != 0) run(call_, job, Job::plan, band_job<Job>::stream);
    deliver();
  }

  filter_area area;

 private:
  void deliver() const;

  call& call_;
  per_axis<std::size_t> extents_;
  /// The results and the output, if that only takes whole pixels.
  std::optional<std::pair<sequence, sequence>> detour_;
};

/// Fewer axes become the last of three.
tensor with_three_axes(tensor data);

}  // namespace volley::detail
