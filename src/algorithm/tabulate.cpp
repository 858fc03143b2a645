#include <volley/detail/primitive/images.hpp>
#include <volley/detail/primitive/map.hpp>

#include "primitive/tensors.hpp"

namespace volley::detail {

void tabulate(call& self, const sequence& out, const positional& function) {
  const tensor to = open_tensor(self, out);
  const auto element = [&](const term& index) { return function(to.position_at(index)); };
  map(self, tabulated(out.element(), to.size(), {}, element), out);
}

}  // namespace volley::detail
