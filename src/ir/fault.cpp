// What only a kernel can see: how it reports that, and the message that the host makes of the report.
#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "ir/node.hpp"

namespace volley::detail {

term report_fault(fault kind, std::initializer_list<term> numbers) {
  auto made = make_node(op::fault, void_type());
  for (const term& number : numbers) made->add_operand(convert(index_type(), number));
  made->number = static_cast<std::uint64_t>(kind);
  return made;
}

error describe_fault(fault kind, std::span<const std::uint64_t> numbers) {
  const auto number = [&](std::size_t index) { return std::to_string(static_cast<std::int64_t>(numbers[index])); };
  const auto list = [&](std::size_t first, std::size_t many, const char* separator) {
    std::string joined = number(first);
    for (std::size_t next = 1; next < std::min<std::size_t>(many, 3); ++next)
      joined += separator + number(first + next);
    return many > 3 ? joined + separator + "..." : joined;
  };
  std::string text = "the device reported an unknown fault";
  switch (kind) {
    case fault::output_too_short:
      text = "the output is too short: it has room for " + number(1) + " elements, and needs " + number(0);
      break;
    case fault::input_too_short:
      text = "an input is too short: it has " + number(1) + " elements, and needs " + number(0);
      break;
    case fault::index_out_of_range:
      text = "index " + number(0) + " is outside a range of " + number(1) + " elements";
      break;
    case fault::outside_view:  // The rank, three indices and three extents.
      text = "index (" + list(1, numbers[0], ", ") + ") is outside a view of " + list(4, numbers[0], " x ");
      break;
    case fault::outside_axis:  // The rank, an axis, its index and its extent, and three extents.
      text = "index " + number(2) + " is outside the " + number(3) + " positions of axis " + number(1) +
             " in a view of " + list(4, numbers[0], " x ");
      break;
    case fault::bad_segment:
      text = "the offsets " + number(0) + " and " + number(1) + " bound no segment of a range of " + number(2) +
             " elements";
      break;
    case fault::too_many_regions:
      text = "there are " + number(0) + " regions, and the output's type only counts to " + number(1) +
             ": use a wider one";
      break;
  }
  return {errc::out_of_range, text};
}

namespace {

/// By a hash of the name, so that a kernel's source is the same in every process.
struct call_names {
  static call_names& all() {
    static auto& only = *new call_names;  // Faults are read during exit.
    return only;
  }

  std::mutex guard;
  std::map<std::uint64_t, const char*> known;
};

}  // namespace

std::uint64_t fault_of_call(std::uint64_t kind, const char* call) {
  const std::uint64_t number = std::hash<std::string_view>()(call) % 0x7FFFFF + 1;
  const std::scoped_lock lock(call_names::all().guard);
  call_names::all().known.emplace(number, call);
  return kind | number << 8U;
}

const char* call_of_fault(std::uint64_t word) {
  const std::scoped_lock lock(call_names::all().guard);
  const auto found = call_names::all().known.find(word >> 8U);
  return found != call_names::all().known.end() ? found->second : nullptr;
}

}  // namespace volley::detail
