#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <vector>

#include <volley/random/engine.hpp>

// One seed gives the same bits on every device. Parameters that make no sense are `errc::invalid_argument` from the
// call that draws.
namespace volley {

namespace detail {

/// `Self` has `values(draws)`, a lazy range.
template <class Self, class T>
class distribution {
 public:
  using result_type = T;

  /// `generate(out, engine)`: fills a range.
  /// Waits: no. Scratch: none.
  template <class... Arguments>
  future<void> generate(Arguments&&... arguments) const {  // NOLINT(*-missing-std-forward): they are only looked at.
    const auto fill = [this](call& self, const auto& out, const engine_handle& given) {
      map(self, draw(peek(*given.engine, out.size(), queue_of(self))), out);
      if (!self.failed()) skip_blocks(*given.engine, out.size().high());
    };
    return algorithm<"inout, other">("generate", fill)(with_engine_handle(arguments)...);
  }

  friend sequence values_of(const distribution& law, const draws& from) { return law.draw(from); }

 private:
  friend Self;
  distribution() = default;

  [[nodiscard]] sequence draw(const draws& from) const { return static_cast<const Self&>(*this).values(from); }
};

template <class T>
constexpr bool check_not_random_half() {
  static_assert(!std::same_as<T, half>, "no distribution gives vl::half: one of float can fill a range of halves");
  return true;
}

template <class T>
concept real_number = check_not_random_half<T>() && (std::same_as<T, float> || std::same_as<T, double>);

template <class T>
concept whole_number = std::integral<T> && !std::same_as<T, bool>;

}  // namespace detail

/// Each integer from `a` to `b`, both included, with exactly the same probability.
template <detail::whole_number T = std::uint32_t>
class uniform_int_distribution : public detail::distribution<uniform_int_distribution<T>, T> {
 public:
  explicit uniform_int_distribution(T a = 0, T b = std::numeric_limits<T>::max()) : a_(a), b_(b) {}

  [[nodiscard]] T a() const { return a_; }
  [[nodiscard]] T b() const { return b_; }
  [[nodiscard]] T min() const { return a_; }
  [[nodiscard]] T max() const { return b_; }

 private:
  friend class detail::distribution<uniform_int_distribution, T>;
  [[nodiscard]] detail::sequence values(const detail::draws& from) const {
    return detail::uniform_integers(from, detail::type_of<T>(), static_cast<std::uint64_t>(a_),
                                    static_cast<std::uint64_t>(b_));
  }

  T a_;
  T b_;
};

/// From `a` up to `b`, which is excluded.
template <detail::real_number T = float>
class uniform_real_distribution : public detail::distribution<uniform_real_distribution<T>, T> {
 public:
  explicit uniform_real_distribution(T a = 0, T b = 1) : a_(a), b_(b) {}

  [[nodiscard]] T a() const { return a_; }
  [[nodiscard]] T b() const { return b_; }
  [[nodiscard]] T min() const { return a_; }
  [[nodiscard]] T max() const { return b_; }

 private:
  friend class detail::distribution<uniform_real_distribution, T>;
  [[nodiscard]] detail::sequence values(const detail::draws& from) const {
    return detail::uniform_reals(from, detail::type_of<T>(), a_, b_);
  }

  T a_;
  T b_;
};

template <detail::real_number T = float>
class normal_distribution : public detail::distribution<normal_distribution<T>, T> {
 public:
  explicit normal_distribution(T mean = 0, T stddev = 1) : mean_(mean), stddev_(stddev) {}

  [[nodiscard]] T mean() const { return mean_; }
  [[nodiscard]] T stddev() const { return stddev_; }
  [[nodiscard]] T min() const { return std::numeric_limits<T>::lowest(); }
  [[nodiscard]] T max() const { return std::numeric_limits<T>::max(); }

 private:
  friend class detail::distribution<normal_distribution, T>;
  [[nodiscard]] detail::sequence values(const detail::draws& from) const {
    return detail::normal_reals(from, detail::type_of<T>(), mean_, stddev_);
  }

  T mean_;
  T stddev_;
};

/// `true` with probability `p`. The device compares integers, whatever `Real` is.
template <detail::real_number Real = float>
class bernoulli_distribution : public detail::distribution<bernoulli_distribution<Real>, bool> {
 public:
  explicit bernoulli_distribution(Real p = Real{0.5}) : p_(p) {}

  [[nodiscard]] Real p() const { return p_; }
  [[nodiscard]] bool min() const { return false; }
  [[nodiscard]] bool max() const { return true; }

 private:
  friend class detail::distribution<bernoulli_distribution, bool>;
  [[nodiscard]] detail::sequence values(const detail::draws& from) const { return detail::coin_tosses(from, p_); }

  Real p_;
};

/// `i` with a probability in proportion to the `i`th weight. Each use uploads a table of 16 bytes for each weight.
template <detail::whole_number T = std::uint32_t>
class discrete_distribution : public detail::distribution<discrete_distribution<T>, T> {
 public:
  /// Always 0.
  discrete_distribution() : weights_{1.0} {}
  discrete_distribution(std::initializer_list<double> weights) : weights_(weights) {}
  template <std::input_iterator It>
  discrete_distribution(It first, It last) : weights_(first, last) {}

  [[nodiscard]] T min() const { return 0; }
  [[nodiscard]] T max() const { return static_cast<T>(detail::minus_or_zero(weights_.size(), 1)); }
  [[nodiscard]] std::vector<double> probabilities() const {
    double total = 0;
    for (const double weight : weights_) total += weight;
    std::vector<double> shares = weights_;
    for (double& share : shares) share /= total;
    return shares;
  }

 private:
  friend class detail::distribution<discrete_distribution, T>;
  [[nodiscard]] detail::sequence values(const detail::draws& from) const {
    return detail::weighted_choices(from, detail::type_of<T>(), weights_);
  }

  std::vector<double> weights_;
};

namespace views {

/// What `law.generate` would write to `size` elements, as a lazy range. It moves the engine on.
template <class Law, class T, detail::operand Size>
range<const T> random(const detail::distribution<Law, T>& law, philox4x32& engine, const Size& size) {
  const detail::sequence values = values_of(law, detail::peek(engine, detail::count_of(size), nullptr));
  detail::skip_blocks(engine, values.size().high());
  return detail::as_range<const T>(values);
}

}  // namespace views
}  // namespace volley
