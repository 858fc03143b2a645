// A C program that has the left three columns of its own matrix scaled on the device.
#include <stdio.h>

#include "scale.h"

int main(void) {
  float matrix[2][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
  const int status = scale_matrix(&matrix[0][0], 2, 3, 4, 10);
  if (status != 0) return status;
  for (int row = 0; row < 2; ++row)
    printf("%g %g %g %g\n", matrix[row][0], matrix[row][1], matrix[row][2], matrix[row][3]);
  return 0;
}
