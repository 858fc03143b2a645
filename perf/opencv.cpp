#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "image_peers.hpp"

namespace perf {

namespace {

image_case on_matrices(int depth, const std::function<void(const cv::Mat&, cv::Mat&)>& call) {
  return [=](trial& run, const pixels& given) {
    cv::Mat in;
    cv::Mat out;
    cv::Mat(given).reshape(1, static_cast<int>(run.size())).convertTo(in, depth);
    run.time([&] { call(in, out); });
    pixels result;
    out.reshape(1, 1).convertTo(result, CV_32F);
    return result;
  };
}

void transpose(const cv::Mat& in, cv::Mat& out) { cv::transpose(in, out); }

void blur(const cv::Mat& in, cv::Mat& out) {
  cv::GaussianBlur(in, out, {blur_taps, blur_taps}, blur_sigma, blur_sigma, cv::BORDER_REPLICATE);
}

void convolve(const cv::Mat& in, cv::Mat& out) {
  const pixels weights = convolution_weights();
  cv::Mat flipped;
  cv::flip(cv::Mat(weights).reshape(1, 5), flipped, -1);
  cv::filter2D(in, out, -1, flipped, {-1, -1}, 0, cv::BORDER_REPLICATE);
}

image_case resizing(int depth, bool enlarges) {
  return [=](trial& run, const pixels& given) {
    const int side = static_cast<int>(run.size());
    const int smaller = static_cast<int>(smaller_side(run.size()));
    return on_matrices(depth, [=](const cv::Mat& in, cv::Mat& out) {
      const int wanted = enlarges ? side : smaller;
      cv::resize(enlarges ? cv::Mat(smaller, smaller, depth, in.data) : in, out, {wanted, wanted});
    })(run, given);
  };
}

void rotate(const cv::Mat& in, cv::Mat& out) {
  auto factors = rotation(static_cast<std::size_t>(in.cols));
  cv::warpAffine(in, out, cv::Mat(2, 3, CV_64F, factors.data()), in.size(), cv::INTER_LINEAR + cv::WARP_INVERSE_MAP);
}

image_case labelling(int depth) {
  return on_matrices(depth, [mask = cv::Mat()](const cv::Mat& in, cv::Mat& out) mutable {
    if (in.depth() != CV_8U) cv::compare(in, 0, mask, cv::CMP_NE);
    cv::connectedComponents(in.depth() == CV_8U ? in : mask, out, 4);
  });
}

}  // namespace

image_cases opencv_cases() {
  image_cases all{{"convolve 5 x 5", on_matrices(CV_32F, convolve)}};
  for (const int depth : {CV_32F, CV_8U}) {
    const std::string kind = depth == CV_8U ? ", bytes" : "";
    all["transpose" + kind] = on_matrices(depth, transpose);
    all["gaussian_blur" + kind] = on_matrices(depth, blur);
    all["median 3 x 3" + kind] = on_matrices(depth, [](auto& in, auto& out) { cv::medianBlur(in, out, 3); });
    all["median 5 x 5" + kind] = on_matrices(depth, [](auto& in, auto& out) { cv::medianBlur(in, out, 5); });
    all["erosion 3 x 3" + kind] = on_matrices(depth, [](auto& in, auto& out) { cv::erode(in, out, cv::Mat()); });
    all["resize up" + kind] = resizing(depth, true);
    all["resize down" + kind] = resizing(depth, false);
    all["rotation" + kind] = on_matrices(depth, rotate);
    all["label blobs" + kind] = all["label noise" + kind] = labelling(depth);
  }
  return all;
}

}  // namespace perf
