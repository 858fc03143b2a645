#include <array>

#include <volley/detail/count.hpp>

#include "primitive/tuning.hpp"

namespace volley::detail {

std::span<const tuning> tuning_table() {
  using enum family;
  constexpr std::size_t all = unbounded;
  // kernel, family, element bytes, elements, {group, items, groups for each compute unit}
  static constexpr auto rows = std::to_array<tuning>({
      {"map", nvidia, 1, all, {256, 16, 0}},          {"map", nvidia, 2, all, {256, 8, 0}},
      {"map", nvidia, 4, all, {256, 4, 0}},           {"map", portable, 1, all, {256, 16, 0}},
      {"map", portable, 4, all, {256, 4, 0}},         {"map", cpu, 4, all, {1, 16384, 4}},

      {"reduce", nvidia, 1, all, {512, 64, 3}},       {"reduce", nvidia, 4, all, {512, 16, 3}},
      {"reduce", portable, 4, all, {256, 16, 4}},     {"reduce", cpu, 4, all, {1, 32768, 4}},

      {"scan", nvidia, 4, 1 << 18, {256, 12, 0}},     {"scan", nvidia, 4, all, {256, 52, 0}},
      {"scan_spans", nvidia, 4, all, {256, 20, 6}},   {"scan_spans", portable, 4, all, {256, 12, 6}},
      {"scan_spans", cpu, 4, all, {1, 32768, 4}},

      {"select", nvidia, 4, 1 << 18, {256, 8, 0}},    {"select", nvidia, 4, all, {256, 40, 0}},
      {"select_spans", nvidia, 4, all, {256, 11, 6}}, {"select_spans", portable, 4, all, {256, 11, 6}},
      {"select_spans", cpu, 4, all, {1, 32768, 4}},

      // Merges

      // Radix sorts
  });
  return rows;
}

}  // namespace volley::detail
