#ifdef HAVE_EIGEN
#include <Eigen/Core>
#endif
#ifdef HAVE_OPENCV
#include <opencv2/core/mat.hpp>
#endif

#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(PitchedView, RefusesWhatIsNoLayout) {
  std::vector<float> memory(8);
  EXPECT_ERROR(pitched_view(memory.data(), 2, 3, 8), errc::invalid_argument, "shorter than a row");
  EXPECT_ERROR(pitched_view(memory.data(), 2, 3, 13), errc::invalid_argument, "whole number");
  EXPECT_ERROR(pitched_view(memory.data(), -2, 3, 16), errc::invalid_argument, "negative");
  EXPECT_ERROR(pitched_view(static_cast<float*>(nullptr), 2, 3, 16), errc::invalid_argument, "null");
  EXPECT_TRUE(download(pitched_view(static_cast<float*>(nullptr), 0, 0, 0)).empty());
}

TEST(PitchedView, ServesARegionOfAnOpenCvMatrix) {
#ifdef HAVE_OPENCV
  std::vector<float> pixels{1, 2, 3, 4, 5, 6, 7, 8, 9};
  cv::Mat part = cv::Mat(3, 3, CV_32F, pixels.data())(cv::Rect(1, 1, 2, 2));
  const auto seen = pitched_view(part.ptr<float>(), part.rows, part.cols, part.step);
  EXPECT_FIRST_CHOICE(vl::transform(seen, seen, _1 * 10.0F));
  EXPECT_SAME(pixels, std::vector<float>{1, 2, 3, 4, 50, 60, 7, 80, 90});
#else
  GTEST_SKIP() << "OpenCV was not found";
#endif
}

TEST(PitchedView, ServesABlockOfAnEigenMatrix) {
#ifdef HAVE_EIGEN
  Eigen::MatrixXf whole(3, 4);
  whole << 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12;
  const auto part = whole.block(1, 1, 2, 3);
  const auto seen =
      pitched_view(part.data(), part.cols(), part.rows(), part.outerStride() * sizeof(float)).transposed();
  EXPECT_SAME(download(seen), std::vector<float>{6, 7, 8, 10, 11, 12});
#else
  GTEST_SKIP() << "Eigen was not found";
#endif
}

}  // namespace
}  // namespace volley::test
