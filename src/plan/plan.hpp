#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "codegen/user_kernel.hpp"
#include "core/call_state.hpp"
#include "plan/bindings.hpp"
#include "plan/tuning.hpp"

namespace volley::detail {

class planner;

/// How to do a job: scratch, built kernels and a list of launches. It is a value that holds no buffer, and runs with
/// any bindings of the same outline.
struct plan {
  struct argument {
    enum class kind : std::uint8_t {
      number,    ///< The first `bytes` of `number`. Also a null buffer.
      size,      ///< The job's.
      constant,  ///< Constant `index` of the bindings.
      buffer,    ///< Buffer `index` of the bindings.
      part,      ///< A sub-buffer: the step's part `index`.
      offset,    ///< That buffer's base, plus `number`.
      scratch,   ///< Block `index` of the scratch.
      epoch,     ///< That block's.
      status,    ///< The call's buffer for faults.
      local,     ///< `number` bytes of local memory.
      piece,     ///< The step's `piece` of a table of constants, of `number` bytes.
    };
    static argument null_buffer() { return {kind::number, sizeof(cl_mem)}; }

    kind what;
    std::uint8_t bytes = sizeof(std::uint64_t);
    std::uint32_t index = 0;
    std::uint64_t number = 0;
  };

  /// `bytes` of a value, from its byte `from` on, go to byte `to` of a piece.
  struct packed_value {
    argument value;
    std::size_t from;
    std::size_t to;
    std::size_t bytes;
  };
  static constexpr std::size_t largest_piece = 512;

  /// `bytes` of a bound buffer, from an element that is counted as an offset is.
  struct buffer_part {
    std::uint32_t buffer;
    std::uint64_t offset;
    std::size_t element_bytes;
    std::size_t bytes;

    bool operator==(const buffer_part&) const = default;
  };

  /// Between a step's two arguments, which are an image object and a buffer.
  enum class image_copy : std::uint8_t { none, to_image, from_image };

  struct step {
    /// Null in a step that copies an image, or else makes block `renewed` of the scratch ready for another use.
    const driver_kernel* kernel = nullptr;
    std::uint32_t renewed = 0;
    image_copy copies = image_copy::none;
    /// What the kernel is part of: a program of the library's, or else of the user's.
    const cached_program* program = nullptr;
    std::shared_ptr<const built_kernel> user = {};
    nd_range grid = {};
    std::vector<argument> arguments = {};
    std::vector<packed_value> piece = {};
    std::vector<buffer_part> parts = {};
    /// The bound buffers that it writes, and whether it changes something in them that the job reads.
    boost::container::small_vector<std::uint32_t, 2> written = {};
    bool spoils_input = false;
    std::function<void(planner&)> settle = {};  ///< See `planner::unsettled`.

    [[nodiscard]] bool renews() const { return kernel == nullptr && copies == image_copy::none; }
  };

  struct scratch_block {
    std::size_t bytes;
    purpose use;
  };

  std::vector<step> steps;
  std::vector<scratch_block> scratch;
  /// For each bound buffer, whether some step writes it.
  std::vector<std::uint8_t> writes;
  /// Constants that were equal when it was made, so that it cannot tell which of them it uses.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> equal_constants;
  choices report;
  std::uint64_t tuning = tuning_generation();
  bool reports_faults = false;
  /// See `planner::restartable`.
  bool restarts = false;
  bool serves_size_class = false;
  /// False if it owes something to the moment, such as the memory that was spare.
  bool may_be_kept = true;

  /// Given that their outlines are equal.
  [[nodiscard]] bool suits(const bindings& bound) const {
    return tuning == tuning_generation() && std::ranges::all_of(equal_constants, [&](const auto& two) {
             return same_constant(*bound.constants[two.first], *bound.constants[two.second]);
           });
  }
};

/// The blocks with which a plan runs, in the order of its `scratch`.
using scratch_list = boost::container::small_vector<storage_ptr, 4>;

inline std::size_t bytes_of(const scratch_list& blocks) {
  std::size_t bytes = 0;
  for (const storage_ptr& each : blocks) bytes += each->memory()->bytes;
  return bytes;
}

}  // namespace volley::detail
