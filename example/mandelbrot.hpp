#pragma once

#include <complex>
#include <volley/volley.hpp>

/// The turns, up to `limit`, that the point of pixel `i` takes to escape. The picture is square, and shows the whole
/// set.
inline auto escape_time(int side, int limit) {
  namespace vl = volley;
  return [=, pitch = 3.0F / static_cast<float>(side)](auto i) {
    const auto c = vl::make<std::complex<float>>(i % side * pitch - 2.25F, i / side * pitch - 1.5F);
    auto z = c;
    vl::expr<int> turns = 0;
    vl::while_([&] { return turns < limit && vl::norm(z) < 4.0F; },
               [&] {
                 z = z * z + c;
                 ++turns;
               });
    return turns;
  };
}
