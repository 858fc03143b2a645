#include <algorithm>
#include <string>
#include <volley/detail/primitive/sizes.hpp>

#include "primitive/tensors.hpp"

namespace volley::detail {

tensor open_tensor(call& self, const sequence& elements) {
  require_end(self, elements);
  if (!elements.size().known()) {
    self.fail({errc::invalid_argument, "the extents must be known on the host: wait for the range's end with get()"});
  }
  return tensor_of(elements);
}

tensor open_shaped(call& self, const sequence& out, number_list extents) {
  const std::size_t size = product_of(extents);
  const bool is_endless = out.size().low() >= endless;
  tensor given = open_tensor(self, is_endless ? out.first(size) : out);
  if (std::ranges::equal(given.extents(), extents)) return given;
  if (given.rank() == 1 && given.size() == size) return tensor::packed(given.elements(), extents);
  self.fail({errc::invalid_argument, "the output has the wrong shape: it is " + describe_shape(given.extents()) +
                                         ", and must be " + describe_shape(extents)});
  return given;
}

bool has_axis(call& self, const tensor& data, std::size_t axis) {
  if (axis < data.rank()) return true;
  self.fail({errc::invalid_argument, "a view of " + describe_shape(data.extents()) + " has no axis " +
                                         std::to_string(static_cast<std::ptrdiff_t>(axis))});
  return false;
}

tensor starts_of(const tensor& all, std::size_t axis) {
  tensor starts = all.without(axis);
  if (starts.axes.empty()) starts.axes.push_back({1, 1});
  return starts;
}

}  // namespace volley::detail
