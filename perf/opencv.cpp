#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "image_peers.hpp"

namespace perf {

namespace {

image_case on_matrices(int depth, void (*call)(const cv::Mat&, cv::Mat&)) {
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

}  // namespace

image_cases opencv_cases() {
  return {{"transpose", on_matrices(CV_32F, transpose)},
          {"transpose, bytes", on_matrices(CV_8U, transpose)},
          {"gaussian_blur", on_matrices(CV_32F, blur)},
          {"gaussian_blur, bytes", on_matrices(CV_8U, blur)},
          {"convolve 5 x 5", on_matrices(CV_32F, convolve)}};
}

}  // namespace perf
