#pragma once

#include <array>
#include <cstddef>

namespace volley::detail {

/// A number for each axis of a launch, in OpenCL's order. It is 1 along the axes that are not used.
struct nd_size {
  /// 0 if there is no such size.
  unsigned axes = 0;
  std::array<std::size_t, 3> along{1, 1, 1};
};

struct nd_range {
  static nd_range flat(std::size_t work_items, std::size_t group) {
    return {{1, {work_items, 1, 1}}, {1, {group, 1, 1}}};
  }

  nd_size work_items;
  /// Without one, the driver chooses.
  nd_size group = {};
};

}  // namespace volley::detail
