#include <Eigen/Core>

#include "support/support.hpp"

namespace volley::test {

TEST(PitchedView, ServesABlockOfAnEigenMatrix) {
  Eigen::MatrixXf whole(3, 4);
  whole << 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12;
  const auto part = whole.block(1, 1, 2, 3);
  const auto seen =
      pitched_view(part.data(), part.cols(), part.rows(), part.outerStride() * sizeof(float)).transposed();
  EXPECT_SAME(download(seen), std::vector<float>{6, 7, 8, 10, 11, 12});
}

}  // namespace volley::test
