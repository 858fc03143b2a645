#pragma once

#include <volley/detail/ir/view.hpp>

#include "memory/storage.hpp"

namespace volley::detail {

/// For two or three extents. A device need not support it.
image_layout image_layout_of(const type& pixel, number_list extents);

/// The image object whose pixels these are, all of them and in its own shape, or else null.
storage_ptr whole_image_object(const sequence& pixels);

}  // namespace volley::detail
