#include <algorithm>
#include <volley/detail/primitive/images.hpp>
#include <volley/detail/primitive/map.hpp>

#include "primitive/tensors.hpp"

namespace volley::detail {

void transpose(call& self, const sequence& in, const sequence& out) {
  tensor from = open_tensor(self, in);
  std::ranges::reverse(from.axes);
  map(self, from.elements(), open_shaped(self, out, from.extents()).elements());
}

}  // namespace volley::detail
