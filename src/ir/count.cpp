#include <algorithm>

#include "ir/node.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

namespace {

/// Most counts are, and their arithmetic is that of numbers.
bool is_plain(const count& value) { return value.known() && !value.dependency(); }

/// Sums stop growing here, so that a size near 2^64 stays too large instead of wrapping around.
std::size_t plus_or_most(std::size_t left, std::size_t right) {
  return left + std::min(right, std::numeric_limits<std::size_t>::max() - left);
}

count combined(const char* function, const count& left, const count& right, std::size_t low, std::size_t high) {
  const count value =
      low == high ? count(low) : count(builtin(index_type(), function, {left.as_term(), right.as_term()}), low, high);
  return value.depending_on(both(left.dependency(), right.dependency()));
}

}  // namespace

count::count(term value, std::size_t low, std::size_t high) : low_(low), high_(high), dependency_(value->dependency) {
  if (known()) {
    bias_ = low;
  } else {
    pending_ = convert(index_type(), std::move(value));
  }
}

bool count::is_simple() const { return !pending_ || pending_->kind == op::cell; }

term count::as_term() const {
  // Known and pending counts are the same leaf, and so share their kernels.
  auto leaf = make_node(op::count, index_type());
  leaf->number = bias_;
  leaf->dependency = dependency_;
  if (!is_simple()) return operate(index_type(), "+", pending_, std::move(leaf));
  if (pending_) leaf->cell = pending_->cell;
  return leaf;
}

result<std::size_t> count::fetch() const {
  std::uint64_t value = 0;
  if (error failure = pending_ ? read_value(pending_, &value) : error()) return failure;
  return std::clamp<std::size_t>(value + bias_, low_, high_);
}

count count::also_on(const verdict_ptr& dependency) const {
  count copy = *this;
  copy.dependency_ = both(dependency_, dependency);
  return copy;
}

count operator+(const count& left, const count& right) {
  const std::size_t low = plus_or_most(left.low_, right.low_);
  if (is_plain(left) && is_plain(right)) return low;
  const std::size_t high = plus_or_most(left.high_, right.high_);
  if (low == high || (!left.known() && !right.known())) return combined("add_sat", left, right, low, high);
  count sum = left.known() ? right.depending_on(left.dependency_) : left.depending_on(right.dependency_);
  sum.low_ = low;
  sum.high_ = high;
  sum.bias_ = left.bias_ + right.bias_;
  return sum;
}

count operator-(const count& left, const count& right) {
  if (is_plain(left) && is_plain(right)) return minus_or_zero(left.low_, right.low_);
  if (left.pending_ && left.pending_ == right.pending_) {
    const auto gap = std::max<std::int64_t>(static_cast<std::int64_t>(left.bias_ - right.bias_), 0);
    return count(static_cast<std::size_t>(gap)).depending_on(both(left.dependency_, right.dependency_));
  }
  if (!right.known() || left.low_ < right.low_) {
    return combined("sub_sat", left, right, minus_or_zero(left.low_, right.high_),
                    minus_or_zero(left.high_, right.low_));
  }
  count difference = left.depending_on(right.dependency_);
  difference.low_ -= right.low_;
  difference.high_ -= right.low_;
  difference.bias_ -= right.low_;
  return difference;
}

count operator*(const count& left, std::size_t factor) {
  const auto scaled = [&](std::size_t value) {
    return factor != 0 && value > unbounded / factor ? unbounded : value * factor;
  };
  if (is_plain(left)) return scaled(left.low_);
  return combined("vl_product", left, factor, scaled(left.low_), scaled(left.high_));
}

count operator/(const count& left, std::size_t divisor) {
  return combined("vl_quotient", left, divisor, left.low_ / divisor, left.high_ / divisor);
}

count smaller(const count& left, const count& right) {
  if (left.high() <= right.low()) return left.depending_on(right.dependency());
  if (right.high() <= left.low()) return right.depending_on(left.dependency());
  return combined("min", left, right, std::min(left.low(), right.low()), std::min(left.high(), right.high()));
}

count larger(const count& left, const count& right) {
  if (left.low() >= right.high()) return left.depending_on(right.dependency());
  if (right.low() >= left.high()) return right.depending_on(left.dependency());
  return combined("max", left, right, std::max(left.low(), right.low()), std::max(left.high(), right.high()));
}

}  // namespace volley::detail
