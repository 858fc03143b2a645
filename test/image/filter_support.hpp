// Inputs that scipy_values.py shares, and filters by host loops.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "image/image_support.hpp"
#include "image/scipy_values.hpp"

namespace volley::test {

using floats = std::vector<float>;
using doubles = std::vector<double>;
using shape_list = std::vector<std::size_t>;

/// In the order of the rows in scipy_values.hpp.
inline std::array<border, 4> borders() { return {border::clamp, border::reflect, border::wrap, border::constant(5)}; }

inline vector<float> pattern(std::size_t size, std::size_t step, std::size_t period, float lowest) {
  floats values(size);
  for (std::size_t i = 0; i < size; ++i) values[i] = static_cast<float>(i * step % period) + lowest;
  return vector<float>(values);
}

auto pixels(auto... extents) { return make_view(pattern((extents * ...), 7, 11, -3), extents...); }

inline void expect_close(const floats& actual, const doubles& expected) {
  EXPECT_THAT(actual, testing::Pointwise(testing::DoubleNear(2e-4), expected));
}

inline std::size_t size_of(const shape_list& shape) {
  return std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
}

/// `use(view)` with two or three axes.
template <class T>
auto with_view(const vector<T>& memory, const shape_list& shape, const auto& use) {
  return shape.size() == 2 ? use(make_view(memory, shape[0], shape[1]))
                           : use(make_view(memory, shape[0], shape[1], shape[2]));
}

/// Compares `call(view of noise, output, number of a border)` with SciPy's digests, to within a share of `tolerance`.
template <class In, class Out = In>
void expect_digests(const std::vector<scipy::digested>& expected, double tolerance, const auto& call,
                    std::initializer_list<std::size_t> columns = {0, 1, 2, 3}) {
  for (const auto& [shape, digests] : expected) {
    std::vector<In> noise(size_of(shape));
    for (std::size_t i = 0; i < noise.size(); ++i)
      noise[i] = static_cast<In>((static_cast<std::uint32_t>(i * i * 2654435761U) >> 11U) % 251);
    const vector<In> in(noise);
    for (const std::size_t column : columns) {
      SCOPED_TRACE(testing::PrintToString(shape) + ", column " + std::to_string(column));
      vector<Out> out(noise.size(), Out{99});
      EXPECT_FIRST_CHOICE(with_view(in, shape, [&](const auto& image) { return call(image, out, column); }));
      double digest = 0;
      std::size_t i = 0;
      for (const Out value : download(out))
        digest += static_cast<double>(value) * static_cast<double>(i++ * 7919 % 1009 + 1);
      EXPECT_NEAR(digest, digests[column], tolerance * digests[column]);
    }
  }
}

/// Where position `index` of a line lies under border number `rule`, or -1 for the constant.
inline std::ptrdiff_t source_of(std::ptrdiff_t index, std::size_t extent, std::size_t rule) {
  const auto length = static_cast<std::ptrdiff_t>(extent);
  if (rule == 0) return std::clamp<std::ptrdiff_t>(index, 0, length - 1);
  if (rule == 3) return index >= 0 && index < length ? index : -1;
  const std::ptrdiff_t period = rule == 1 ? 2 * length : length;
  const std::ptrdiff_t phase = (index % period + period) % period;
  return phase < length ? phase : period - 1 - phase;
}

/// Each value becomes `fold(window)` of its neighbours along one axis.
inline doubles along_axis(const doubles& in, const shape_list& shape, std::size_t axis, std::size_t radius,
                          std::size_t rule, const std::function<double(const doubles&)>& fold) {
  const std::size_t stride = size_of({shape.begin() + static_cast<std::ptrdiff_t>(axis) + 1, shape.end()});
  doubles out(in.size());
  doubles window(2 * radius + 1);
  for (std::size_t i = 0; i < in.size(); ++i) {
    const std::size_t at = i / stride % shape[axis];
    for (std::size_t k = 0; k < window.size(); ++k) {
      const std::ptrdiff_t from = source_of(static_cast<std::ptrdiff_t>(at + k - radius), shape[axis], rule);
      window[k] = from < 0 ? 5 : in[i + (static_cast<std::size_t>(from) - at) * stride];
    }
    out[i] = fold(window);
  }
  return out;
}

inline doubles blurred(doubles image, const shape_list& shape, const doubles& sigmas, std::size_t rule) {
  for (std::size_t axis = 0; axis < sigmas.size(); ++axis) {
    if (sigmas[axis] == 0) continue;
    const long radius = std::lround(4 * sigmas[axis]);
    doubles bell;
    for (long k = -radius; k <= radius; ++k)
      bell.push_back(std::exp(-std::pow(static_cast<double>(k) / sigmas[axis], 2) / 2));
    const double sum = std::reduce(bell.begin(), bell.end());
    image = along_axis(image, shape, axis, bell.size() / 2, rule, [&](const doubles& window) {
      return std::inner_product(window.begin(), window.end(), bell.begin(), 0.0) / sum;
    });
  }
  return image;
}

template <class T>
doubles as_doubles(const std::vector<T>& values) {
  return {values.begin(), values.end()};
}

}  // namespace volley::test
