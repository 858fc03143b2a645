#pragma once

#include <optional>

#include "primitive/stencil/stencil.hpp"

namespace volley::detail {

/// The minimum or maximum filter of bytes as a stencil on words of four, of which a GPU moves as many as of bytes.
/// Nothing unless the box is small and the rows are whole words.
std::optional<stencil_job> extremes_in_words(const filter_area& bytes, bool takes_greatest);

}  // namespace volley::detail
