#include "ir/pixel.hpp"

#include <vector>

namespace volley::detail {

namespace {

const type& lane_of(const type& pixel) { return pixel.kind == type_kind::vector ? *pixel.lane : pixel; }

/// Plain arithmetic, which a CPU's compiler vectorises as it does not the built-in conversions.
term quantized_small(const type& integer, const term& value) {
  const type& real = type_of(value);
  const std::int64_t values = std::int64_t{1} << (8 * integer.size);
  const std::int64_t least = integer.kind == type_kind::signed_integer ? -values / 2 : 0;
  const term low = literal(real, least);
  const term high = literal(real, least + values - 1);
  const term raised = choose(operate(bool_type(), ">", value, low), value, low);
  const term clamped = choose(operate(bool_type(), "<", raised, high), raised, high);
  // Next to 1.5 * 2^23 a float has no fraction, and its low bits are the rounded number.
  const term shifted = operate(real, "+", clamped, literal(real, 3 << 22));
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

}  // namespace

const type& weight_type(const type& in, const type& out, bool has_double) {
  const auto is_precise = [](const type& lane) { return lane.size >= (lane.is_integer() ? 4 : 8); };
  return scalar_type(type_kind::floating, has_double && (is_precise(lane_of(in)) || is_precise(lane_of(out))) ? 8 : 4);
}

const type& with_lanes_of(const type& pixel, const type& lane) {
  if (pixel.kind != type_kind::vector) return lane;
  const std::size_t size = pixel.size / pixel.lane->size * lane.size;
  return intern({.kind = type_kind::vector, .size = size, .alignment = size, .lane = &lane, .lanes = pixel.lanes});
}

term quantized(const type& pixel, const term& value) {
  const type& given = type_of(value);
  if (!lane_of(pixel).is_integer()) return convert(pixel, value);
  if (given.kind == type_kind::vector) {
    if (given.lanes != pixel.lanes) return convert(pixel, value);
    std::vector<term> lanes;
    lanes.reserve(given.lanes);
    for (std::size_t lane = 0; lane < given.lanes; ++lane) lanes.push_back(quantized(*pixel.lane, member(value, lane)));
    return compose(pixel, lanes);
  }
  const type& integer = lane_of(pixel);
  return convert(pixel, integer.size <= 2 && given.size == 4
                            ? quantized_small(integer, value)
                            : builtin(integer, saturating_conversion(integer), {value}));
}

}  // namespace volley::detail
