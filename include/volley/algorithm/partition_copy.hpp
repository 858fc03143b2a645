#pragma once

#include <utility>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `partition_copy(in, out_true, out_false, pred)`: stable. Gives the ends of both outputs.
/// Waits: no. Scratch: one count for each tile.
inline constexpr detail::algorithm partition_copy("partition_copy",
                                                  detail::form<detail::role::in, detail::role::to, detail::role::to>(
                                                      [](detail::call& self, const auto& in, const auto& passed,
                                                         const auto& failed, const auto& pred) {
                                                        const detail::count kept = detail::select(
                                                            self, {detail::flagged(in, pred), passed, failed});
                                                        return std::pair(passed.at(kept), failed.at(in.size() - kept));
                                                      }));

}  // namespace volley
