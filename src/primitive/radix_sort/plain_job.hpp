#pragma once

#include <cstddef>
#include <optional>

#include "plan/planner.hpp"

namespace volley::detail::radix {

/// A radix sort of plain arrays. Their elements are mere bits here, so that all types of one size share their kernels.
struct plain_job {
  sequence keys;
  std::optional<sequence> values;
  bool floating;
  term flip;  ///< See `ordinal_of` in kernels/radix_sort/keys.cl.

  [[nodiscard]] std::size_t most() const { return keys.size().high(); }
  [[nodiscard]] std::size_t key_bytes() const { return keys.element().size; }
  [[nodiscard]] std::size_t value_bytes() const { return values ? values->element().size : 0; }
  [[nodiscard]] std::size_t item_bytes() const { return key_bytes() + value_bytes(); }
  /// The size of `position_t`.
  [[nodiscard]] std::size_t position_bytes() const;

  /// `file`, with all that kernels/radix_sort/keys.cl leaves open.
  [[nodiscard]] recipe describe(const planner& steps, const char* file) const;
};

/// Room for as many keys and values as the job's.
struct spare_arrays {
  spare_arrays(planner& steps, const plain_job& job);

  storage_ptr keys;
  storage_ptr values;
};

/// Copies the spare arrays over the job's.
void plan_return(planner& steps, const plain_job& job, const spare_arrays& spare);

/// On a GPU, keeps each key beside its value between passes, in twice the scratch. May decline.
void plan_interleaved(planner& steps, const plain_job& job);
void plan_on_gpu(planner& steps, const plain_job& job);
void plan_on_cpu(planner& steps, const plain_job& job);

}  // namespace volley::detail::radix
