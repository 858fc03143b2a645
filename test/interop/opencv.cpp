#include <opencv2/core/mat.hpp>

#include "support/support.hpp"

namespace volley::test {

TEST(PitchedView, ServesARegionOfAnOpenCvMatrix) {
  std::vector<float> pixels{1, 2, 3, 4, 5, 6, 7, 8, 9};
  cv::Mat part = cv::Mat(3, 3, CV_32F, pixels.data())(cv::Rect(1, 1, 2, 2));
  const auto seen = pitched_view(part.ptr<float>(), part.rows, part.cols, part.step);
  EXPECT_FIRST_CHOICE(vl::transform(seen, seen, _1 * 10.0F));
  EXPECT_SAME(pixels, std::vector<float>{1, 2, 3, 4, 50, 60, 7, 80, 90});
}

}  // namespace volley::test
