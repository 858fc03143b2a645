#pragma once

#include <volley/core/opencl.hpp>
#include <volley/detail/ir/view.hpp>

// The untyped half of images.
namespace volley::detail {

/// Storage with these extents, which holds `contents`, or zeros if that is null. `name` has static storage. If it
/// cannot be made, it is empty and its users fail.
sequence make_pixels(const char* name, const type& pixel, number_list extents, const sequence* contents,
                     bool as_image_object, queue_ptr queue);
/// What a moved-from image holds.
sequence no_pixels(const sequence& former);

bool is_image_object(const sequence& pixels);
cl_mem handle_of(const sequence& pixels);
error pixels_failure(const sequence& pixels);
void clear_pixels_failure(sequence& pixels);

}  // namespace volley::detail
