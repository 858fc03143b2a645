#pragma once

#include <cstddef>
#include <vector>
#include <volley/volley.hpp>

#include "sparse_matrix.hpp"

/// Conjugate gradients for `A x = b`, from `x = 0`. `A` must be symmetric and positive definite.
struct solver {
  solver(const sparse_matrix& a, const std::vector<double>& b)
      : starts(a.starts), columns(a.columns), values(a.values), x(b.size()), r(b), p(b), step(record_step()) {}

  volley::vector<int> starts, columns;
  volley::vector<double> values;
  /// The solution so far, the residual and the direction.
  volley::vector<double> x, r, p;
  /// Takes `r . r`, and gives the next.
  volley::chain<double(double)> step;

 private:
  volley::chain<double(double)> record_step() {
    namespace vl = volley;
    using vl::_1, vl::_2;
    const auto row = [start = starts.view(), column = columns.view(), a = values.view(), in = p.view()](auto i) {
      vl::expr<double> sum = 0.0;
      vl::for_(start[i], start[i + 1], [&](auto j) { sum += a[j] * in[column[j]]; });
      return sum;
    };
    return vl::record<double>([&](const vl::future<double>& rr) {
      vl::vector<double> w(x.size(), vl::uninitialized);
      vl::transform(vl::views::iota(0, static_cast<int>(x.size())), w, row);
      const auto alpha = rr / vl::inner_product(p, w, 0.0);
      vl::transform(x, p, x, _1 + alpha * _2);
      vl::transform(r, w, r, _1 - alpha * _2);
      auto next = vl::inner_product(r, r, 0.0);
      vl::transform(r, p, p, _1 + next / rr * _2);
      return next;
    });
  }
};
