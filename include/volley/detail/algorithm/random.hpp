#pragma once

#include <cstdint>
#include <span>

#include <volley/detail/core/call.hpp>

// Random numbers as lazy ranges. Parameters that make no sense give a failed range.
namespace volley::detail {

/// A stretch of an engine's stream.
struct draws {
  std::uint64_t seed;
  std::uint64_t position;  ///< In 32-bit words.
  count size;
  queue_ptr queue;  ///< May be null.
};

/// Each value of a distribution takes one whole block of the stream.
inline constexpr std::uint64_t words_per_block = 4;

const queue_ptr& queue_of(const call& self);

/// The stream itself, one word to an element.
sequence random_words(const draws& from);
/// `low` and `high` are both included, and sign-extended if `of` is signed.
sequence uniform_integers(const draws& from, const type& of, std::uint64_t low, std::uint64_t high);
sequence uniform_reals(const draws& from, const type& of, double low, double high);
sequence normal_reals(const draws& from, const type& of, double mean, double deviation);
sequence coin_tosses(const draws& from, double probability);
sequence weighted_choices(const draws& from, const type& of, std::span<const double> weights);

/// Puts the elements in a uniformly random order, with one block for each.
void shuffle(call& self, const sequence& elements, const draws& from);
/// A different seed each time, in the same order on every run.
std::uint64_t next_shuffle_seed();

}  // namespace volley::detail
