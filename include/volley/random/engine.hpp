#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

#include <volley/detail/algorithm/random.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

class philox4x32;

namespace detail {

draws peek(const philox4x32& engine, const count& size, const queue_ptr& queue);
void skip_blocks(philox4x32& engine, std::uint64_t blocks);

}  // namespace detail

/// The Philox 4x32-10 engine: a seed and a position in its stream of 32-bit words. It owns nothing on the device, and
/// each use moves it on, by the upper bound if a size is pending.
class philox4x32 {
 public:
  using result_type = std::uint32_t;
  static constexpr std::uint64_t default_seed = 20111115;

  philox4x32() = default;
  explicit philox4x32(std::uint64_t value) : seed_(value) {}
  /// `queue` is that of its lazy ranges.
  explicit philox4x32(const command_queue& queue, std::uint64_t value = default_seed)
      : seed_(value), queue_(detail::inside::state(queue)) {}

  /// Starts the stream of `value` from its beginning.
  void seed(std::uint64_t value = default_seed) {
    seed_ = value;
    position_ = 0;
  }
  void discard(std::uint64_t words) { position_ += words; }

  // Boost.Compute's spellings. There is nothing to enqueue.
  void seed(const command_queue& /*queue*/) { seed(); }
  void seed(std::uint64_t value, const command_queue& /*queue*/) { seed(value); }
  void discard(std::uint64_t words, const command_queue& /*queue*/) { discard(words); }

  /// `generate(out[, f])`: fills a range with the next words, or with `f` of each.
  /// Waits: no. Scratch: none.
  template <class... Arguments>
  future<void> generate(Arguments&&... arguments) {
    const auto body = [this]<class F = decltype(_1)>(detail::call& self, const auto& out, const F& function = _1) {
      const detail::lazy_slice<const result_type> words{detail::random_words(detail::peek(*this, out.size(), nullptr))};
      detail::map(self, words.applied(function), out);
      if (!self.failed()) discard(out.size().high());
    };
    return detail::algorithm<"inout, [unary]">("generate", body)(std::forward<Arguments>(arguments)...);
  }

  friend bool operator==(const philox4x32& left, const philox4x32& right) {
    return left.seed_ == right.seed_ && left.position_ == right.position_;
  }

 private:
  friend detail::draws detail::peek(const philox4x32&, const detail::count&, const detail::queue_ptr&);
  friend void detail::skip_blocks(philox4x32&, std::uint64_t);

  std::uint64_t seed_ = default_seed;
  std::uint64_t position_ = 0;
  detail::queue_ptr queue_;
};

using default_random_engine = philox4x32;

namespace detail {

/// What the engine gives next. A null queue is the engine's.
inline draws peek(const philox4x32& engine, const count& size, const queue_ptr& queue) {
  return {engine.seed_, engine.position_, size, queue ? queue : engine.queue_};
}

/// Also skips the rest of a block that is partly used.
inline void skip_blocks(philox4x32& engine, std::uint64_t blocks) {
  engine.position_ = ((engine.position_ + words_per_block - 1) / words_per_block + blocks) * words_per_block;
}

/// An algorithm's body gets const arguments, so an engine travels to it by address.
struct engine_handle {
  template <class X>
  engine_handle(const X& /*other*/) {
    static_assert(never<X>, "expected a vl::default_random_engine that is not const, since drawing moves it on");
  }
  explicit engine_handle(philox4x32* given) : engine(given) {}

  philox4x32* engine = nullptr;
};

template <class X>
decltype(auto) with_engine_handle(X& argument) {
  if constexpr (std::same_as<X, philox4x32>) {
    return engine_handle(&argument);
  } else {
    return (argument);
  }
}

}  // namespace detail

namespace views {

/// The engine's next `size` words, as a lazy range that gives the same ones each time it is read.
template <detail::operand Size>
range<const std::uint32_t> random(philox4x32& engine, const Size& size) {
  const detail::sequence words = detail::random_words(detail::peek(engine, detail::count_of(size), nullptr));
  engine.discard(words.size().high());
  return detail::as_range<const std::uint32_t>(words);
}

}  // namespace views
}  // namespace volley
