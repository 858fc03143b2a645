#ifdef __clang_analyzer__
#define EIGEN_DONT_PARALLELIZE  // clang-tidy lacks GCC's omp.h.
#endif
#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>

#include "chain_peers.hpp"

// With a row-major matrix and both triangles, Eigen multiplies on all cores.
perf::timed_value perf::eigen_conjugate_gradient(const sparse_matrix& a, const std::vector<double>& b, int turns) {
  using matrix = Eigen::SparseMatrix<double, Eigen::RowMajor>;
  const auto rows = static_cast<Eigen::Index>(a.rows());
  const matrix own =
      Eigen::Map<const matrix>(rows, rows, a.starts.back(), a.starts.data(), a.columns.data(), a.values.data());
  const Eigen::Map<const Eigen::VectorXd> right(b.data(), rows);
  Eigen::ConjugateGradient<matrix, Eigen::Lower | Eigen::Upper, Eigen::IdentityPreconditioner> solver(own);
  solver.setTolerance(0).setMaxIterations(turns);
  Eigen::VectorXd x;
  const double seconds = seconds_for_each(turns, [&] { x = solver.solve(right); });
  return {seconds, solver.error() * solver.error() * right.squaredNorm()};
}
