#include "primitive/tuning_table.hpp"

#include <vector>

#include "primitive/bisect/tuning.hpp"
#include "primitive/expand/tuning.hpp"
#include "primitive/fold_left/tuning.hpp"
#include "primitive/histogram/tuning.hpp"
#include "primitive/label/tuning.hpp"
#include "primitive/lines/tuning.hpp"
#include "primitive/map/tuning.hpp"
#include "primitive/merge/tuning.hpp"
#include "primitive/merge_sort/tuning.hpp"
#include "primitive/radix_sort/tuning.hpp"
#include "primitive/random_order/tuning.hpp"
#include "primitive/reduce/tuning.hpp"
#include "primitive/reduce_indexed/tuning.hpp"
#include "primitive/reduce_runs/tuning.hpp"
#include "primitive/resize/tuning.hpp"
#include "primitive/scan/tuning.hpp"
#include "primitive/search/tuning.hpp"
#include "primitive/segmented_reduce/tuning.hpp"
#include "primitive/segmented_sort/tuning.hpp"
#include "primitive/select/tuning.hpp"
#include "primitive/separable/tuning.hpp"
#include "primitive/set_operation/tuning.hpp"
#include "primitive/stencil/tuning.hpp"
#include "primitive/sweep/tuning.hpp"
#include "primitive/top_lines/tuning.hpp"
#include "primitive/transpose/tuning.hpp"

namespace volley::detail {

std::span<const tuning> tuning_table() {
  static const std::vector<tuning> all =
      [](const auto&... rows) {
        std::vector<tuning> joined;
        (joined.insert(joined.end(), rows.begin(), rows.end()), ...);
        return joined;
      }(map_tuning, map_blocks_tuning, map_loops_tuning, reduce_tuning, reduce_runs_tuning, scan_tuning,
        scan_spans_tuning, select_tuning, find_tuning, search_tuning, bisect_tuning, bisect_samples_tuning,
        scan_runs_tuning, expand_tuning, indexed_tuning, random_order_tuning, fold_left_tuning, set_tuning,
        merge_tuning, merge_sort_tuning, radix_tile_tuning, radix_count_tuning, radix_sweep_tuning, radix_sort_tuning,
        transpose_tuning, reduce_lines_tuning, scan_lines_tuning, stencil_tuning, long_columns_tuning, histogram_tuning,
        segmented_reduce_tuning, segmented_sort_tuning, sweep_tuning, sweep_loops_tuning, top_lines_tuning,
        separable_tuning, label_tuning, resize_tuning, reduce_rows_tuning, scan_rows_tuning);
  return all;
}

}  // namespace volley::detail
