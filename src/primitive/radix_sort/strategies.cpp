// Reduces any radix sort to one of plain arrays with small values, and chooses its strategy.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>

#include "primitive/map/map.hpp"
#include "primitive/radix_sort/plain_job.hpp"
#include "primitive/radix_sort/radix_sort.hpp"

namespace volley::detail::radix {
namespace {

/// Larger values are moved once, after their positions have been sorted.
constexpr std::size_t largest_carried_value = 16;

/// Leaves room for a tile's padding and for the marks in the look-back's words.
constexpr std::size_t most_narrow_positions = std::numeric_limits<std::uint32_t>::max() - (std::size_t{1} << 20);

/// One or more unsigned words of this size in all.
const type& words_type(std::size_t bytes) {
  const std::size_t word = std::min<std::size_t>(bytes & -bytes, sizeof(std::uint64_t));
  return word == bytes ? unsigned_type(word) : array_type(unsigned_type(word), bytes / word);
}

sequence as_words(const sequence& plain) {
  const array_backing& array = *plain.array();
  return {
      std::make_shared<array_backing>(words_type(plain.element().size), array.memory(), array.size(), array.origin()),
      plain.part()};
}

term flip_of(const type& key, direction order) {
  const std::uint64_t sign = std::uint64_t{1} << (8 * key.size - 1);
  const std::uint64_t flip =
      (key.kind == type_kind::signed_integer ? sign : 0) ^ (order == direction::descending ? sign | (sign - 1) : 0);
  return setting(unsigned_type(std::max<std::size_t>(key.size, 4)), flip);
}

void plan_plain(planner& steps, const sequence& keys, const std::optional<sequence>& values, direction order,
                bool is_frugal = false) {
  const plain_job job{as_words(keys), values ? std::optional(as_words(*values)) : std::nullopt,
                      keys.element().kind == type_kind::floating, flip_of(keys.element(), order)};
  const auto interleaved = [&](planner& attempt) {
    attempt.restartable();
    is_frugal ? attempt.decline() : plan_interleaved(attempt, job);
  };
  const auto ping_pong = [&](planner& attempt) {
    attempt.restartable();
    if (attempt.kernels() == family::cpu) {
      plan_on_cpu(attempt, job);
    } else {
      plan_on_gpu(attempt, job);
    }
  };
  steps.choose({{"interleaved radix sort", interleaved}, {"radix sort", ping_pong}});
}

void plan_through_copy(planner& steps, const sequence& keys, const std::optional<sequence>& values, direction order) {
  steps.restartable();
  const sequence plain_keys = steps.scratch(keys.element(), keys.size());
  const auto plain_values = values ? std::optional(steps.scratch(values->element(), keys.size())) : std::nullopt;
  plan_map(steps, {records_of(keys, values), records_of(plain_keys, plain_values)});
  plan_plain(steps, plain_keys, plain_values, order);
  plan_map(steps, {records_of(plain_keys, plain_values), records_of(keys, values)});
}

void plan_through_positions(planner& steps, const sequence& keys, const sequence& values, direction order) {
  steps.restartable();
  const type& position = unsigned_type(keys.size().high() > most_narrow_positions ? 8 : 4);
  const sequence sorted_keys = steps.scratch(keys.element(), keys.size());
  const sequence positions = steps.scratch(position, keys.size());
  const sequence ascending = tabulated(position, keys.size(), {}, [&](const term& i) { return convert(position, i); });
  plan_map(steps, {paired(keys, ascending), paired(sorted_keys, positions)});
  plan_plain(steps, sorted_keys, positions, order);

  const sequence sorted_values = steps.scratch(values.element(), keys.size());
  const auto value_at = [&](const term& i) { return values.scattered().load(convert(index_type(), i)); };
  plan_map(steps, {transformed(positions, values.element(), value_at), sorted_values});
  plan_map(steps, {paired(sorted_keys, sorted_values), paired(keys, values)});
}

}  // namespace

std::size_t plain_job::position_bytes() const { return most() > most_narrow_positions ? 8 : 4; }

recipe plain_job::describe(const planner& steps, const char* file) const {
  recipe description(file);
  description.input("keys", keys).output("sorted_keys", keys, keys.element());
  if (values) description.input("values", *values).output("sorted_values", *values, values->element());
  description.allow_in_place().uniform("size", keys.size()).uniform("flip", flip);
  description.define("KEY_BYTES", key_bytes())
      .define("VALUE_BYTES", value_bytes())
      .define("FLOATING", floating ? 1 : 0);
  description.define("WIDE", position_bytes() == 8 ? 1 : 0).define("ON_CPU", steps.device().is_cpu() ? 1 : 0);
  return description;
}

spare_arrays::spare_arrays(planner& steps, const plain_job& job)
    : keys(steps.scratch(job.most() * job.key_bytes())),
      values(job.values ? steps.scratch(job.most() * job.value_bytes()) : nullptr) {}

void plan_return(planner& steps, const plain_job& job, const spare_arrays& spare) {
  const auto like = [&](const sequence& user, const storage_ptr& memory) {
    return array_over(user.element(), memory, job.most()).first(user.size());
  };
  const auto values = job.values ? std::optional(like(*job.values, spare.values)) : std::nullopt;
  plan_map(steps, {records_of(like(job.keys, spare.keys), values), records_of(job.keys, job.values)});
}

}  // namespace volley::detail::radix

namespace volley::detail {

void plan_radix_sort(planner& steps, const sequence& keys, const std::optional<sequence>& values, direction order,
                     bool is_frugal) {
  if (values && values->element().size > radix::largest_carried_value) {
    steps.choose({{"radix sort of positions",
                   [&](planner& attempt) { radix::plan_through_positions(attempt, keys, *values, order); }}});
  } else if (keys.array() == nullptr || (values && values->array() == nullptr)) {
    steps.choose(
        {{"radix sort of a copy", [&](planner& attempt) { radix::plan_through_copy(attempt, keys, values, order); }}});
  } else {
    radix::plan_plain(steps, keys, values, order, is_frugal);
  }
}

}  // namespace volley::detail
