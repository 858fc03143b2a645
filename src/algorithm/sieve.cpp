#include <volley/detail/algorithm/sieve.hpp>
#include <volley/detail/primitive/fold_left.hpp>
#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/reduce.hpp>
#include <volley/detail/primitive/select.hpp>

namespace volley::detail {
namespace {

term value_in(const term& flagged) { return member(flagged, 0); }
term is_kept(const term& flagged) { return member(flagged, 1); }

}  // namespace

sieve sifted(const sequence& in, unary test) { return {with_flags(in, std::move(test)), in}; }

sieve sifted(const sieve& in, unary test) {
  const auto narrow = [test = std::move(test)](const term& each) {
    return pair_of(value_in(each), choose(is_kept(each), test(value_in(each)), literal(bool_type(), 0)));
  };
  return {transformed(in.flagged, in.flagged.element(), narrow), in.source};
}

sieve transformed(const sieve& in, const type& result, unary function) {
  const auto apply = [function = std::move(function), &result](const term& each) {
    return pair_of(choose(is_kept(each), convert(result, function(value_in(each))), zero_of(result)), is_kept(each));
  };
  return {transformed(in.flagged, pair_type(result, bool_type()), apply), std::nullopt, in.last_filter};
}

sieve reversed(const sieve& in) {
  return {reversed(in.flagged), in.source ? std::optional(reversed(*in.source)) : std::nullopt};
}

sequence kept_and(const sieve& in, unary test) {
  return transformed(sifted(in, std::move(test)).flagged, bool_type(), is_kept);
}

binary combining_kept(binary combine) {
  return [combine = std::move(combine)](const term& left, const term& right) {
    const term both = pair_of(combine(value_in(left), value_in(right)), is_kept(left));
    return choose(is_kept(right), choose(is_kept(left), both, right), left);
  };
}

term reduce(call& self, const sieve& in, const term& init, const binary& combine) {
  const type& sum = type_of(init);
  if (const term neutral = neutral_value(combine, init)) {
    const auto fill_gaps = [neutral, &sum](const term& each) {
      return choose(is_kept(each), convert(sum, value_in(each)), neutral);
    };
    return reduce(self, transformed(in.flagged, sum, fill_gaps), init, combine);
  }
  return value_in(reduce(self, in.flagged, pair_of(init, literal(bool_type(), 1)), combining_kept(combine)));
}

term fold_left(call& self, const sieve& in, const term& init, const binary& advance) {
  return fold_left(self, in.flagged, init, [advance](const term& sum, const term& each) {
    return choose(is_kept(each), advance(sum, value_in(each)), sum);
  });
}

count map(call& self, const sieve& in, const sequence& out) { return select(self, {in.flagged, out}); }

sequence copy_of(call& self, const sieve& in) {
  const sequence kept = self.temporary(*in.flagged.element().fields[0].of, in.flagged.size().high());
  return kept.first(map(self, in, kept));
}

sequence snapshot(call& self, const sieve& in) { return snapshot(self, copy_of(self, in)); }

}  // namespace volley::detail
