#include <array>

#include <volley/detail/ir/count.hpp>

#include "plan/tuning.hpp"

namespace volley::detail {

std::span<const tuning> tuning_table() {
  using enum family;
  constexpr std::size_t all = unbounded;
  // kernel, family, element bytes, elements, {group, items, groups for each compute unit}
  static constexpr auto rows = std::to_array<tuning>({
      {"map", nvidia, 1, all, {256, 16, 0}},
      {"map", nvidia, 2, all, {256, 8, 0}},
      {"map", nvidia, 4, all, {256, 8, 0}},
      {"map", portable, 1, all, {256, 16, 0}},
      {"map", portable, 4, all, {256, 4, 0}},
      {"map", cpu, 4, all, {1, 16384, 128}},

      {"reduce", nvidia, 1, all, {512, 64, 3}},
      {"reduce", nvidia, 4, all, {512, 16, 3}},
      {"reduce", portable, 4, all, {256, 16, 4}},
      {"reduce", cpu, 4, all, {1, 32768, 32}},

      {"reduce runs", nvidia, 8, 1 << 18, {256, 7, 0}},
      {"reduce runs", nvidia, 8, all, {256, 23, 0}},
      {"reduce runs", portable, 8, all, {128, 15, 8}},
      {"reduce runs", cpu, 8, all, {1, 32768, 1}},

      {"scan", nvidia, 1, 1 << 20, {256, 48, 0}},
      {"scan", nvidia, 1, all, {256, 112, 0}},
      {"scan", nvidia, 4, 1 << 18, {256, 12, 0}},
      {"scan", nvidia, 4, all, {256, 52, 0}},
      {"scan_spans", nvidia, 4, all, {256, 20, 6}},
      {"scan_spans", portable, 4, all, {256, 12, 6}},
      {"scan_spans", cpu, 4, all, {1, 32768, 1}},

      {"select", nvidia, 4, 1 << 18, {256, 8, 0}},
      {"select", nvidia, 1, all, {128, 48, 0}},
      {"select", nvidia, 4, all, {512, 40, 0}},
      {"select", nvidia, 8, 1 << 18, {256, 8, 0}},
      {"select", nvidia, 8, all, {256, 40, 0}},
      {"select_spans", nvidia, 4, all, {256, 11, 6}},
      {"select_spans", portable, 4, all, {256, 11, 6}},
      {"select_spans", cpu, 4, all, {1, 32768, 1}},

      // Searches, left folds and set operations
      {"find", nvidia, 4, all, {256, 16, 5}},
      {"find", portable, 4, all, {256, 16, 4}},
      {"find", cpu, 4, all, {1, 16384, 1}},
      {"search", nvidia, 4, all, {256, 8, 6}},
      {"search", portable, 4, all, {256, 8, 4}},
      {"search", cpu, 4, all, {1, 16384, 1}},
      {"bisect", nvidia, 4, all, {256, 1, 32}},
      {"bisect", portable, 4, all, {256, 1, 32}},
      {"bisect", cpu, 4, all, {1, 8, 4}},
      {"fold_left", nvidia, 4, all, {64, 1, 32}},
      {"fold_left", portable, 4, all, {64, 1, 32}},
      {"set", nvidia, 4, all, {256, 15, 4}},
      {"set", portable, 4, all, {256, 11, 4}},
      {"set", cpu, 4, all, {1, 32768, 4}},

      // Merges. On a GPU, groups find their own edges while there are at most so many for each compute unit.
      {"merge", nvidia, 4, 1 << 18, {256, 4, 64}},
      {"merge", nvidia, 4, 1 << 25, {128, 32, 64}},
      {"merge", nvidia, 4, all, {256, 32, 0}},
      {"merge", nvidia, 16, 1 << 18, {256, 4, 64}},
      {"merge", nvidia, 16, all, {128, 16, 64}},
      {"merge", portable, 4, 1 << 21, {256, 8, 8}},
      {"merge", portable, 4, all, {256, 16, 0}},
      {"merge", cpu, 4, all, {1, 16384, 128}},

      {"merge sort", nvidia, 4, 1 << 18, {256, 16, 16}},
      {"merge sort", nvidia, 4, all, {128, 32, 16}},
      {"merge sort", nvidia, 8, 1 << 22, {256, 16, 16}},
      {"merge sort", nvidia, 8, all, {128, 32, 16}},
      {"merge sort", nvidia, 16, 1 << 20, {256, 8, 8}},
      {"merge sort", nvidia, 16, all, {128, 16, 8}},
      {"merge sort", portable, 4, 1 << 20, {256, 8, 8}},
      {"merge sort", portable, 4, all, {256, 16, 8}},
      {"merge sort", cpu, 4, all, {1, 8192, 128}},

      // Radix sorts. A sweep is one launch for all passes while it has at most so many tiles for each compute unit.
      {"radix tile", nvidia, 8, all, {256, 17, 0}},
      {"radix tile", portable, 8, all, {256, 17, 0}},
      {"radix count", nvidia, 1, all, {256, 128, 3}},
      {"radix count", nvidia, 4, all, {256, 32, 4}},
      {"radix sweep", nvidia, 4, 1 << 19, {256, 17, 16}},
      {"radix sweep", nvidia, 4, 1 << 21, {256, 33, 0}},
      {"radix sweep", nvidia, 4, all, {256, 83, 16}},
      {"radix sweep", nvidia, 8, 1 << 19, {256, 17, 16}},
      {"radix sweep", nvidia, 8, 1 << 22, {256, 33, 0}},
      {"radix sweep", nvidia, 8, all, {256, 43, 8}},
      {"radix passes", portable, 4, all, {256, 31, 2}},
      {"radix passes", portable, 8, all, {256, 17, 2}},
      {"radix sort", cpu, 4, all, {1, 65536, 2}},

      // Views. The CPU's transpose has the bytes of its tile in place of items.
      {"transpose", nvidia, 4, all, {512, 8, 0}},
      {"transpose", portable, 4, all, {256, 16, 0}},
      {"transpose", cpu, 4, all, {1, 16384, 4}},
      {"reduce lines", nvidia, 4, all, {1024, 8, 2}},
      {"reduce lines", portable, 4, all, {256, 8, 8}},
      {"reduce lines", cpu, 4, all, {1, 32768, 2}},
      {"scan lines", nvidia, 4, all, {128, 16, 0}},
      {"scan lines", portable, 4, all, {64, 8, 0}},
      {"scan lines", cpu, 4, all, {1, 32768, 2}},
      {"stencil", nvidia, 4, all, {256, 8, 0}},
      {"stencil", nvidia, 16, all, {256, 4, 0}},
      {"stencil", portable, 4, all, {256, 4, 0}},
      {"stencil", cpu, 4, all, {1, 16384, 4}},

      // Histograms and segments
      {"histogram", nvidia, 1, all, {512, 32, 3}},
      {"histogram", nvidia, 4, all, {512, 16, 3}},
      {"histogram", portable, 4, all, {256, 16, 4}},
      {"histogram", cpu, 4, all, {1, 65536, 2}},
      {"segmented reduce", nvidia, 4, all, {128, 31, 8}},
      {"segmented reduce", portable, 4, all, {256, 15, 4}},
      {"segmented reduce", cpu, 4, all, {1, 32768, 4}},
      {"segmented sort", nvidia, 4, all, {256, 16, 12}},
      {"segmented sort", portable, 4, all, {256, 16, 12}},
      {"segmented sort", cpu, 4, all, {1, 8192, 16}},
  });
  return rows;
}

}  // namespace volley::detail
