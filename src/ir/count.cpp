#include <algorithm>

#include "ir/node.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

namespace {

struct recycled_extras : count_extras, recycled<recycled_extras, 32> {};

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

void intrusive_ptr_release(const count_extras* shared) {
  if (shared->users.fetch_sub(1, std::memory_order_acq_rel) == 1) delete static_cast<const recycled_extras*>(shared);
}

void count::set_extras(term pending, verdict_ptr dependency) {
  if (!pending && !dependency) return extras_.reset();
  auto* made = new recycled_extras;
  made->pending = std::move(pending);
  made->dependency = std::move(dependency);
  extras_ = made;
}

count::count(term value, std::size_t low, std::size_t high) : low_(low), high_(high), bias_(known() ? low : 0) {
  verdict_ptr dependency = value->dependency;
  set_extras(known() ? nullptr : convert(index_type(), std::move(value)), std::move(dependency));
}

bool count::is_simple() const { return !pending() || pending()->kind == op::cell; }

term count::as_term() const {
  // Known and pending counts are the same leaf, and so share their kernels.
  auto leaf = make_node(op::count, index_type());
  leaf->number = bias_;
  leaf->dependency = dependency();
  if (!is_simple()) return operate(index_type(), "+", pending(), std::move(leaf));
  if (pending()) leaf->cell = pending()->cell;
  return leaf;
}

result<std::size_t> count::fetch() const {
  std::uint64_t value = 0;
  if (error failure = pending() ? read_value(pending(), &value) : error()) return failure;
  return std::clamp<std::size_t>(value + bias_, low_, high_);
}

count count::also_on(const verdict_ptr& dependency) const {
  count copy = *this;
  if (verdict_ptr all = both(this->dependency(), dependency); all != this->dependency())
    copy.set_extras(pending(), std::move(all));
  return copy;
}

count count::sum(const count& left, const count& right) {
  const std::size_t low = plus_or_most(left.low_, right.low_);
  if (left.is_plain() && right.is_plain()) return low;
  const std::size_t high = plus_or_most(left.high_, right.high_);
  if (low == high || (!left.known() && !right.known())) return combined("add_sat", left, right, low, high);
  count total = left.known() ? right.depending_on(left) : left.depending_on(right);
  total.low_ = low;
  total.high_ = high;
  total.bias_ = left.bias_ + right.bias_;
  return total;
}

count operator-(const count& left, const count& right) {
  if (left.is_plain() && right.is_plain()) return minus_or_zero(left.low_, right.low_);
  if (left.pending() && left.pending() == right.pending()) {
    const auto gap = std::max<std::int64_t>(static_cast<std::int64_t>(left.bias_ - right.bias_), 0);
    return count(static_cast<std::size_t>(gap)).depending_on(both(left.dependency(), right.dependency()));
  }
  if (!right.known() || left.low_ < right.low_) {
    return combined("sub_sat", left, right, minus_or_zero(left.low_, right.high_),
                    minus_or_zero(left.high_, right.low_));
  }
  count difference = left.depending_on(right);
  difference.low_ -= right.low_;
  difference.high_ -= right.low_;
  difference.bias_ -= right.low_;
  return difference;
}

count operator*(const count& left, std::size_t factor) {
  const auto scaled = [&](std::size_t value) {
    return factor != 0 && value > unbounded / factor ? unbounded : value * factor;
  };
  if (left.is_plain()) return scaled(left.low_);
  return combined("vl_product", left, factor, scaled(left.low_), scaled(left.high_));
}

count operator/(const count& left, std::size_t divisor) {
  return combined("vl_quotient", left, divisor, left.low_ / divisor, left.high_ / divisor);
}

count smaller(const count& left, const count& right) {
  if (left.high() <= right.low()) return left.depending_on(right);
  if (right.high() <= left.low()) return right.depending_on(left);
  return combined("min", left, right, std::min(left.low(), right.low()), std::min(left.high(), right.high()));
}

count larger(const count& left, const count& right) {
  if (left.low() >= right.high()) return left.depending_on(right);
  if (right.low() >= left.high()) return right.depending_on(left);
  return combined("max", left, right, std::max(left.low(), right.low()), std::max(left.high(), right.high()));
}

}  // namespace volley::detail
