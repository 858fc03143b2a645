// Solves a sparse system by conjugate gradients. The step in conjugate_gradient.hpp is recorded once, and the device
// repeats it until the residual is small. The right side is chosen so that the solution is 1, 2, 3 and so on.
#include "conjugate_gradient.hpp"

#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <cmath>
#include <fstream>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>
#include <volley/volley.hpp>

#include "matrix_market.hpp"

namespace vl = volley;

namespace {

constexpr double tolerance = 1e-10;
constexpr int longest_side = 16384;

sparse_matrix matrix_for(const std::string& argument) {
  if (int side = 0; boost::conversion::try_lexical_convert(argument, side)) {
    if (side < 1 || side > longest_side)
      throw std::runtime_error("a side is from 1 to " + std::to_string(longest_side));
    return poisson(side);
  }
  std::ifstream file(argument, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open the file");
  return matrix_market(file).read();
}

void solve(const sparse_matrix& a) {
  std::vector<double> wanted(a.rows());
  std::iota(wanted.begin(), wanted.end(), 1.0);
  const std::vector<double> b = a.times(wanted);
  solver state(a, b);
  const auto first = vl::inner_product(state.r, state.r, 0.0);
  const auto done = state.step.repeat_while(vl::_1 > first * (tolerance * tolerance), 10 * a.rows() + 100, first);
  const auto outcome = vl::when_all(vl::to_host(state.x), vl::get<1>(done)).get();
  if (!outcome) throw std::runtime_error(outcome.error().message());

  const auto& [x, steps] = *outcome;
  const std::vector<double> reached = a.times(x);
  double residual = 0;
  double size = 0;
  for (std::size_t i = 0; i < b.size(); ++i) {
    residual = std::hypot(residual, b[i] - reached[i]);
    size = std::hypot(size, b[i]);
  }
  if (!(residual < 1000 * tolerance * size))
    throw std::runtime_error("no solution after " + std::to_string(steps) +
                             " steps: the matrix must be symmetric and positive definite");
  std::cout << state.step.describe() << a.rows() << " unknowns, |b| = " << size << ", solved in " << steps
            << " steps\n";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 2) {
    std::cerr
        << "usage: conjugate_gradient [FILE.mtx | SIDE]    A side gives a 2D Poisson matrix, by default of 128.\n";
    return 2;
  }
  const char* argument = argc == 2 ? argv[1] : "128";
  try {
    solve(matrix_for(argument));
  } catch (const std::exception& failure) {
    std::cerr << "conjugate_gradient: " << argument << ": " << failure.what() << '\n';
    return 1;
  }
}
