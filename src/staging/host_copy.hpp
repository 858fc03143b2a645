#pragma once

#include <cstddef>

namespace volley::detail {

/// `memcpy`, with the help of library threads: one core copies several times slower than a GPU's link.
void copy_in_parallel(std::byte* to, const std::byte* from, std::size_t bytes);

}  // namespace volley::detail
