#pragma once

#include <cstddef>
#include <vector>

/// A square matrix in CSR form: row `i` has the entries from `starts[i]` up to `starts[i + 1]`.
struct sparse_matrix {
  std::vector<int> starts{0};
  std::vector<int> columns;
  std::vector<double> values;

  [[nodiscard]] std::size_t rows() const { return starts.size() - 1; }

  [[nodiscard]] std::vector<double> times(const std::vector<double>& x) const {
    std::vector<double> product(rows());
    for (std::size_t row = 0, at = 0; row < rows(); ++row) {
      for (; static_cast<int>(at) < starts[row + 1]; ++at)
        product[row] += values[at] * x[static_cast<std::size_t>(columns[at])];
    }
    return product;
  }
};

/// The five-point Laplacian on a square grid.
inline sparse_matrix poisson(int side) {
  sparse_matrix made;
  const auto add = [&](bool exists, int column, double value) {
    if (!exists) return;
    made.columns.push_back(column);
    made.values.push_back(value);
  };
  for (int i = 0; i < side * side; ++i) {
    add(i >= side, i - side, -1);
    add(i % side > 0, i - 1, -1);
    add(true, i, 4);
    add(i % side < side - 1, i + 1, -1);
    add(i < side * (side - 1), i + side, -1);
    made.starts.push_back(static_cast<int>(made.columns.size()));
  }
  return made;
}
