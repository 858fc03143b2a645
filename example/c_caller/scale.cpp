#include "scale.h"

#include <cstdio>

#include <volley/volley.hpp>

namespace vl = volley;

// Volley throws nothing, so there is nothing to catch at the border.
int scale_matrix(float* matrix, size_t rows, size_t columns, size_t row_stride, float factor) {
  const auto elements = vl::pitched_view(matrix, rows, columns, row_stride * sizeof(float));
  const vl::error failure = vl::transform(elements, elements, vl::_1 * factor).wait().error();
  if (failure) std::fprintf(stderr, "scale_matrix: %s\n", failure.message().c_str());
  return failure.code().value();
}
