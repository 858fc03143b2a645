
#include <algorithm>
#include <array>

#include <volley/detail/core/device_array.hpp>
#include <volley/detail/primitive/map.hpp>

#include "core/call_state.hpp"
#include "core/recording.hpp"
#include "ir/node.hpp"
#include "primitive/sizes.hpp"

namespace volley::detail {

count simplify(call& self, const count& value) {
  if (value.is_simple() || self.failed()) return value;
  return {evaluate(self, value.as_term()), value.low(), value.high()};
}

count resolve(call& self, const count& value) {
  count simple = simplify(self, value);
  if (simple.known() || self.failed()) return simple;
  call_state& state = self.state();
  if (state.recorded_in != nullptr) return self.fail(plain_host_range()), simple;
  state.driver().flush();
  if (state.dependencies && state.dependencies->settle()) self.depend_on(state.dependencies);
  if (self.failed()) return simple;
  const result<std::size_t> exact = simple.fetch();
  self.fail(exact.error());
  return exact ? count(*exact) : simple;
}

namespace {

/// `fit`, unless the host can tell at a glance.
sequence fit_with_care(call& self, const sequence& other, const count& size, fault too_short) {
  self.depend_on(other.dependency());
  self.depend_on(size.dependency());
  const count& room = other.size();
  const auto cut = [&](const count& needed, const term& kept) {
    // A short input cuts the whole call, whose failure must still mark all that it was to write.
    const bool keeps_bound = too_short == fault::input_too_short && needed.high() < endless;
    const std::size_t high = keeps_bound ? needed.high() : std::min(needed.high(), room.high());
    return fenced(other, {kept, std::min(needed.low(), room.low()), high});
  };
  // An input that could not be made is empty, but its failure must still reach the output.
  if (self.failed()) return size.high() == 0 ? other : cut(size, smaller(size, room).as_term());

  // The caller's memory may end right after what is needed.
  const count needed = other.from()->origin().must_wait ? resolve(self, size) : size;
  if (needed.high() <= room.low() || (needed - room).high() == 0) return fenced(other, needed);
  const term given = room.as_term();
  if (needed.low() > room.high()) {
    self.fail(describe_fault(too_short, std::array<std::uint64_t, 2>{needed.low(), room.high()}));
    return cut(needed, given);
  }
  const term wanted = needed.as_term();
  const term complaint = report_fault(too_short, {wanted, given});
  return cut(needed, evaluate(self, choose(ordered(given, wanted), sequenced(complaint, given), wanted)));
}

}  // namespace

sequence fit(call& self, const sequence& other, const count& size, fault too_short) {
  const bool is_plain = size.is_plain() && !other.has_dependency() && !self.state().failure;
  return is_plain && size.low() <= other.size().low() ? fenced(other, size)
                                                      : fit_with_care(self, other, size, too_short);
}

sequence as_long_as(const call& self, const sequence& in, const sequence& fitted) {
  return self.failed() ? in : in.first(fitted.size());
}

sequence room_for(call& self, const sequence& in, const sequence& out) {
  if (in.has_dependency()) self.depend_on(in.dependency());
  return fit(self, out, in.size(), fault::output_too_short);
}

void require_end(call& self, const sequence& in) {
  if (in.size().high() >= endless)
    self.fail({errc::invalid_argument, "the range has no end, or more than 2^61 elements"});
}

bool is_idle(call& self, const sequence& in) {
  require_end(self, in);
  if (in.size().high() != 0) return false;
  // No job will pass on what it depends on.
  self.depend_on(in.dependency());
  return !self.failed();
}

sequence on_device(call& self, const sequence& in) {
  if (self.state().recorded_in == nullptr || !in.origin().must_wait)
    return in.origin().on_host ? copy_of(self, in) : in;
  // As a captured number is, it is fixed at the recording.
  const recording::scope now(nullptr);
  return sequence(device_array(self.state().name, in.element(), in, self.state().queue).array());
}

open_output::open_output(call& self, const sequence& out, const count& most) : call_(self), out_(out) {
  if (out.from()->origin().on_host) {
    target_ = self.temporary(out.element(), most.high());
  } else if (most.high() <= out.size().low()) {
    target_ = self.failed() && most.high() == 0 ? out : out.first(most.high());
  } else {
    self.state().has_open_output = true;
    const sequence room = out.first(smaller(out.size(), most.high()));
    // Each part of it reaches only its own part of the output, so that a primitive can take it in chunks.
    const auto store = [room](const window& part, const term& index, const term& value) {
      const sequence open = room.within({part.offset, smaller(room.size() - part.offset, part.size), part.touched});
      return choose(ordered(index, open.size().as_term()), open.store(index, value), nothing());
    };
    target_ = lazy(out.element(), most.high(), out.origin(), nullptr, store);
  }
}

count open_output::close(const count& produced) {
  if (out_.from()->origin().on_host) return map(call_, target_.first(produced), out_);
  return fit(call_, out_, produced, fault::output_too_short).size();
}

}  // namespace volley::detail
