#include "ir/pixel.hpp"

#include <string_view>
#include <vector>

#include "ir/node.hpp"

namespace volley::detail {

namespace {

constexpr const char* fraction_name = "vl_fraction";

/// Plain arithmetic, which a CPU's compiler vectorises as it does not the built-in conversions.
term quantized_small(const type& integer, const term& value) {
  const type& real = type_of(value);
  const std::int64_t values = std::int64_t{1} << (8 * integer.size);
  const std::int64_t least = integer.kind == type_kind::signed_integer ? -values / 2 : 0;
  const term within = clamped(value, literal(real, least), literal(real, least + values - 1));
  // Next to 1.5 * 2^23 a float has no fraction, and its low bits are the rounded number.
  const term shifted = operate(real, "+", within, literal(real, 3 << 22));
  return convert(integer, reinterpret(unsigned_type(4), shifted));
}

const char* saturating_conversion(const type& integer) {
  const bool is_signed = integer.kind == type_kind::signed_integer;
  switch (integer.size) {
    case 1: return is_signed ? "convert_char_sat_rte" : "convert_uchar_sat_rte";
    case 2: return is_signed ? "convert_short_sat_rte" : "convert_ushort_sat_rte";
    case 4: return is_signed ? "convert_int_sat_rte" : "convert_uint_sat_rte";
    default: return is_signed ? "convert_long_sat_rte" : "convert_ulong_sat_rte";
  }
}

/// A pixel whose lanes are `lane(0)`, `lane(1)` and so on.
term by_lanes(const type& pixel, const auto& lane) {
  std::vector<term> lanes;
  lanes.reserve(pixel.lanes);
  for (std::size_t each = 0; each < pixel.lanes; ++each) lanes.push_back(lane(each));
  return compose(pixel, lanes);
}

term top_bit(const type& key) {
  return operate(key, "<<", literal(key, 1), literal(key, static_cast<std::int64_t>(8 * key.size - 1)));
}

/// What turns the bits of a floating-point number, whose sign is the top bit of `bits`, into a key and back.
term flipped_bits(const term& bits) {
  const type& key = type_of(bits);
  const type& with_sign = scalar_type(type_kind::signed_integer, key.size);
  const term last = literal(with_sign, static_cast<std::int64_t>(8 * key.size - 1));
  return operate(key, "|", reinterpret(key, operate(with_sign, ">>", reinterpret(with_sign, bits), last)),
                 top_bit(key));
}

/// Taking their number from all keys moves those NaNs from before the first key to after the last.
term negative_nans(const type& key) {
  const unsigned fraction_bits = key.size == 2 ? 10 : key.size == 4 ? 23 : 52;
  return literal(key, (std::int64_t{1} << fraction_bits) - 1);
}

}  // namespace

const type& channel_of(const type& pixel) { return pixel.lane != nullptr ? *pixel.lane : pixel; }

const type& weight_type(const type& in, const type& out, bool has_double) {
  const auto is_precise = [](const type& lane) { return lane.size >= (lane.is_integer() ? 4 : 8); };
  return scalar_type(type_kind::floating,
                     has_double && (is_precise(channel_of(in)) || is_precise(channel_of(out))) ? 8 : 4);
}

const type& with_lanes_of(const type& pixel, const type& lane) {
  if (pixel.kind == type_kind::array) return array_type(lane, pixel.lanes);
  if (pixel.kind != type_kind::vector) return lane;
  const std::size_t size = pixel.size / pixel.lane->size * lane.size;
  return intern({.kind = type_kind::vector, .size = size, .alignment = size, .lane = &lane, .lanes = pixel.lanes});
}

term as_pixel(const type& pixel, const term& value) {
  const bool spreads = pixel.kind == type_kind::array && type_of(value).is_scalar();
  return spreads ? compose(pixel, std::vector<term>(pixel.lanes, value)) : convert(pixel, value);
}

term quantized(const type& pixel, const term& value) {
  const type& given = type_of(value);
  const type& integer = channel_of(pixel);
  if (!integer.is_integer() || channel_of(given).kind != type_kind::floating) return as_pixel(pixel, value);
  if (given.lane != nullptr) {
    if (given.lanes != pixel.lanes) return convert(pixel, value);
    return by_lanes(pixel, [&](std::size_t lane) { return quantized(integer, member(value, lane)); });
  }
  return as_pixel(pixel, integer.size <= 2 && given.size == 4
                             ? quantized_small(integer, value)
                             : builtin(integer, saturating_conversion(integer), {value}));
}

term widened(const type& pixel, const term& value) {
  if (&pixel == &type_of(value)) return value;
  if (pixel.lane != nullptr)
    return by_lanes(pixel, [&](std::size_t lane) { return widened(*pixel.lane, member(value, lane)); });
  new_node made = make_node(op::convert, pixel, value);
  made->number = 1;
  return made;
}

term picked(const term& condition, const term& if_true, const term& if_false) {
  const type& pixel = type_of(if_true);
  if (!channel_of(pixel).is_scalar()) return choose(condition, if_true, if_false);
  if (pixel.lane != nullptr) {
    return by_lanes(pixel,
                    [&](std::size_t lane) { return picked(condition, member(if_true, lane), member(if_false, lane)); });
  }
  const type& bits = unsigned_type(pixel.size);
  const term mask = operate(bits, "-", convert(bits, condition));
  const term kept = operate(bits, "&", reinterpret(bits, if_true), mask);
  const term other = operate(bits, "&", reinterpret(bits, if_false), operate(bits, "~", mask));
  return reinterpret(pixel, operate(bits, "|", kept, other));
}

term blended(const term& low, const term& high, const term& share) {
  const type& pixel = type_of(low);
  if (pixel.lane != nullptr)
    return by_lanes(pixel, [&](std::size_t lane) { return blended(member(low, lane), member(high, lane), share); });
  const term rise = operate(pixel, "-", high, low);
  const term moved = operate(pixel, "+", low, operate(pixel, "*", rise, convert(pixel, share)));
  return picked(convert(bool_type(), share), moved, low);
}

term sampled_fraction(const term& fraction) { return builtin(type_of(fraction), fraction_name, {fraction}); }

bool is_sampled_fraction(const node& at) {
  return at.kind == op::builtin && std::string_view(at.text) == fraction_name;
}

term clamped(const term& value, const term& low, const term& high) {
  const term raised = choose(operate(bool_type(), ">", value, low), value, low);
  return choose(operate(bool_type(), "<", raised, high), raised, high);
}

term order_key(const term& value) {
  const type& lane = type_of(value);
  const type& key = unsigned_type(lane.size);
  if (lane.kind == type_kind::signed_integer) return operate(key, "^", reinterpret(key, value), top_bit(key));
  if (lane.kind != type_kind::floating) return convert(key, value);
  const term bits = reinterpret(key, value);
  return operate(key, "-", operate(key, "^", bits, flipped_bits(bits)), negative_nans(key));
}

term from_order_key(const type& lane, const term& key) {
  const type& of = type_of(key);
  if (lane.kind == type_kind::signed_integer) return reinterpret(lane, operate(of, "^", key, top_bit(of)));
  if (lane.kind != type_kind::floating) return convert(lane, key);
  const term flipped = operate(of, "+", key, negative_nans(of));
  return reinterpret(lane, operate(of, "^", flipped, flipped_bits(operate(of, "~", flipped))));
}

term folded(border_mode rule, const term& index, const term& extent) {
  const type& of = type_of(index);
  const term zero = literal(of, 0);
  const auto last_of = [&](const term& length) { return operate(of, "-", length, literal(of, 1)); };
  const auto modulo = [&](const term& period) {
    const term rest = operate(of, "%", index, period);
    return operate(of, "+", rest, choose(ordered(rest, zero), period, zero));
  };
  if (rule == border_mode::wrap) return modulo(extent);
  if (rule != border_mode::reflect) return minimum(maximum(index, zero), last_of(extent));
  const term period = operate(of, "+", extent, extent);
  const term phase = modulo(period);
  return minimum(phase, operate(of, "-", last_of(period), phase));
}

}  // namespace volley::detail
