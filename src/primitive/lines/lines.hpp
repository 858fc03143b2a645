#pragma once

#include "plan/planner.hpp"

// Folds, scans and sorts of each line along an axis. Shapes have been checked, and nothing is empty.
namespace volley::detail {

struct line_fold_job {
  tensor in;
  std::size_t axis;
  sequence out;  ///< Takes one value of the type of `in` for each line, in row-major order.
  binary combine;
};

void describe(outline& to, const line_fold_job& job);
void plan_reduce_lines(planner& steps, const line_fold_job& job);

struct line_scan_job {
  tensor in;
  std::size_t axis;
  tensor out;
  binary combine;
};

void describe(outline& to, const line_scan_job& job);
void plan_scan_lines(planner& steps, const line_scan_job& job);

struct line_sort_job {
  tensor data;
  std::size_t axis;
  binary less;
};

void describe(outline& to, const line_sort_job& job);
void plan_sort_lines(planner& steps, const line_sort_job& job);

}  // namespace volley::detail
