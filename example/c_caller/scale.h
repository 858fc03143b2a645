#pragma once

#include <stddef.h>  // NOLINT(modernize-deprecated-headers): C includes this too.

#ifdef __cplusplus
extern "C" {
#endif

/// Multiplies a matrix by `factor` in place. Its rows start `row_stride` elements apart.
/// Returns 0, or else the number of a `volley::errc` after printing the cause.
int scale_matrix(float* matrix, size_t rows, size_t columns, size_t row_stride, float factor);

#ifdef __cplusplus
}
#endif
