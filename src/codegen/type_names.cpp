#include "codegen/type_names.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace volley::detail {

namespace {

/// Whether a C++ identifier may mean something else in OpenCL C or in generated code.
bool is_reserved(std::string_view identifier) {
  static constexpr auto words = std::to_array<std::string_view>(
      {"kernel", "global", "local", "constant", "generic", "read_only", "write_only", "read_write", "restrict", "pipe",
       "typeof", "vec_step", "event_t", "sampler_t", "MAXFLOAT", "INFINITY", "NAN"});
  static constexpr auto numbers = std::to_array<std::string_view>(
      {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"});
  static constexpr auto starts = std::to_array<std::string_view>(
      {"__", "vl_", "VL_", "cl_", "CL_", "CLK_", "M_", "FP_", "FLT_", "DBL_", "HALF_", "ATOMIC_"});
  const std::string_view without_lanes = identifier.substr(0, identifier.find_last_not_of("0123456789") + 1);
  return std::ranges::count(words, identifier) != 0 || std::ranges::count(numbers, without_lanes) != 0 ||
         std::ranges::any_of(starts, [&](std::string_view start) { return identifier.starts_with(start); }) ||
         (identifier.starts_with("image") && identifier.ends_with("_t"));
}

}  // namespace

std::string unreserved(const std::string& identifier) {
  // A compiler need not take letters outside ASCII.
  std::string plain;
  for (const char each : identifier) {
    const auto byte = static_cast<unsigned char>(each);
    plain += byte < 128 ? std::string(1, each) : "_" + std::to_string(byte);
  }
  return plain != identifier || is_reserved(identifier) ? "vl_named_" + plain : identifier;
}

const std::string& type_names::operator()(const type& of) {
  const auto found = names_.find(&of);
  return found != names_.end() ? found->second : names_.emplace(&of, spell(of)).first->second;
}

std::string type_names::selector(const type& aggregate, std::size_t index) {
  if (aggregate.kind == type_kind::record) return "." + unreserved(aggregate.fields[index].name);
  if (aggregate.kind == type_kind::vector) return std::string(".s") + std::string_view("0123456789abcdef")[index];
  return ".e[" + std::to_string(index) + "]";
}

std::string type_names::spell(const type& of) {
  static constexpr std::array integers{"char", "short", "int", "long"};
  const auto integer = [&] { return std::string(integers.at(static_cast<std::size_t>(std::countr_zero(of.size)))); };
  switch (of.kind) {
    case type_kind::none: return "void";
    case type_kind::boolean: return "uchar";  // OpenCL allows no bool in memory or arguments.
    case type_kind::signed_integer: return integer();
    case type_kind::unsigned_integer: return "u" + integer();
    case type_kind::floating:
      uses_double_ = uses_double_ || of.size == 8;
      uses_half_ = uses_half_ || of.is_half();
      return of.size == 8 ? "double" : of.is_half() ? "vl_half" : "float";
    case type_kind::vector: return (*this)(*of.lane) + std::to_string(of.lanes);
    default: return declare_aggregate(of);
  }
}

void type_names::wrap_arrays_in(const type& pair) {
  if (pair.fields.size() != 2 || &pair != &pair_type(*pair.fields[0].of, *pair.fields[1].of)) return;
  if (std::ranges::any_of(pair.fields, [](const field& each) { return each.of->kind == type_kind::array; }))
    wrapping_.insert(&pair);
}

void type_names::keep_arrays_bare_in(const type& of) {
  wrapping_.erase(&of);
  if (of.lane != nullptr) keep_arrays_bare_in(*of.lane);
  for (const field& each : of.fields) keep_arrays_bare_in(*each.of);
}

// Inside a struct an array is a plain one, as the user's OpenCL C expects. On its own it is wrapped, to be a value.
std::string type_names::declare_member(const type& of, const std::string& name) {
  if (of.kind == type_kind::array) return declare_member(*of.lane, name + "[" + std::to_string(of.lanes) + "]");
  return (*this)(of) + " " + name + "; ";
}

std::string type_names::declare_aggregate(const type& of) {
  std::vector<field> fields = of.kind == type_kind::array ? std::vector<field>{{"e", 0, &of}} : of.fields;
  std::ranges::sort(fields, {}, &field::offset);
  std::string members;
  std::size_t at = 0;
  // Gaps are members too, so that what the user left undescribed is copied with the rest.
  const auto pad_to = [&](std::size_t end) {
    while (at < end) {
      const std::size_t unit =
          std::min({of.alignment, std::bit_floor(end - at), std::size_t{1} << std::countr_zero(at | 8U)});
      const std::size_t units = unit == std::min<std::size_t>(of.alignment, 8) ? (end - at) / unit : 1;
      members += (*this)(unsigned_type(unit)) + " vl_gap" + std::to_string(at) + "[" + std::to_string(units) + "]; ";
      at += unit * units;
    }
  };
  bool packed = false;
  for (const field& each : fields) {
    pad_to(each.offset);
    members += wrapping_.contains(&of) ? (*this)(*each.of) + " " + unreserved(each.name) + "; "
                                       : declare_member(*each.of, unreserved(each.name));
    packed = packed || each.offset % each.of->alignment != 0 || each.of->alignment > of.alignment;
    at += each.of->size;
  }
  pad_to(of.size);
  const std::string name = "vl_type" + std::to_string(aggregates_++);
  // With every gap filled, the right size implies the right offsets. PoCL would not notice a wrong one.
  declarations_ += "typedef struct __attribute__((" + std::string(packed ? "packed, " : "") + "aligned(" +
                   std::to_string(of.alignment) + "))) " + name + " { " + members + "} " + name + ";\nVL_CHECK_SIZE(" +
                   name + ", " + std::to_string(of.size) + ");\n";
  return name;
}

}  // namespace volley::detail
