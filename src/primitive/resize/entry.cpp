#include <volley/detail/primitive/images.hpp>
#include <volley/detail/primitive/map.hpp>

#include "ir/pixel.hpp"
#include "primitive/resize/resize.hpp"
#include "primitive/tensors.hpp"
#include "staging/crossing.hpp"
#include "staging/run.hpp"

namespace volley::detail {

void describe(outline& to, const resize_job& job) {
  const auto& [in, out, weight] = job;
  to.reads(in).writes(out).number(weight != nullptr ? weight->size : 0);
}

void resize(call& self, const sequence& in, const sequence& out, bool interpolates) {
  const tensor from = open_tensor(self, in);
  const tensor to = open_tensor(self, out);
  const type& pixel = in.element();
  if (from.rank() != to.rank() || (from.size() == 0 && to.size() != 0)) {
    self.fail({errc::invalid_argument, "an input of " + describe_shape(from.extents()) + " cannot fill an output of " +
                                           describe_shape(to.extents())});
  }
  if (interpolates && !channel_of(pixel).is_scalar()) {
    self.fail(
        {errc::invalid_argument, "the linear filter needs pixels that are numbers, or vectors or arrays of them"});
  }
  const bool has_double = !self.failed() && self.state().context().driver->device().has_double;
  const resize_job job{from, to, interpolates ? &weight_type(pixel, out.element(), has_double) : nullptr};
  const auto pixel_by_pixel = [](call& within, const resize_job& whole) {
    map(within, resized_pixels(whole), whole.out.elements());
  };
  if (!suits_strips(job) || crosses_contexts(self, in, out)) return pixel_by_pixel(self, job);
  run(self, job, plan_resize, pixel_by_pixel);
}

}  // namespace volley::detail
