#include <algorithm>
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

}  // namespace volley::detail
