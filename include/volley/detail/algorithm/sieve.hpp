#pragma once

#include <optional>

#include <volley/detail/core/call.hpp>

// The untyped half of `views::filter`, and the primitives that take one in the pass that they make anyway.
namespace volley::detail {

struct sieve {
  /// Pairs of a value and whether it is kept, as `select` takes them.
  sequence flagged;
  /// Where the values come from, unless they have been transformed.
  std::optional<sequence> source = {};
  /// Sieves that share it keep the same positions.
  std::shared_ptr<const backing> last_filter = flagged.from();
};

sieve sifted(const sequence& in, unary test);
// These two trace their functions only for the values that are kept.
sieve sifted(const sieve& in, unary test);
sieve transformed(const sieve& in, const type& result, unary function);
sieve reversed(const sieve& in);
/// For each element, kept or not, whether it is kept and `test` holds for it.
sequence kept_and(const sieve& in, unary test);

/// Combines pairs of a value and whether it is kept.
binary combining_kept(binary combine);

term reduce(call& self, const sieve& in, const term& init, const binary& combine);
term fold_left(call& self, const sieve& in, const term& init, const binary& advance);
count map(call& self, const sieve& in, const sequence& out);
sequence copy_of(call& self, const sieve& in);
sequence snapshot(call& self, const sieve& in);
/// It has no shape.
inline void match_shapes(call& /*self*/, const sieve& /*in*/, const sequence& /*other*/) {}

}  // namespace volley::detail
