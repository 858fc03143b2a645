#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <limits>
#include <mutex>

#include <volley/detail/ir/type.hpp>

namespace volley::detail {

bool type::holds_floats() const {
  return kind == type_kind::floating || (lane != nullptr && lane->holds_floats()) ||
         std::ranges::any_of(fields, [](const field& part) { return part.of->holds_floats(); });
}

std::string name_in(std::string_view function_name) {
  // GCC and Clang write `f() [T = name]`, and MSVC `f<struct name>(void)`.
  for (const std::string_view lead : {"T = ", "<struct ", "<class "}) {
    const std::size_t start = function_name.find(lead);
    if (start == std::string_view::npos || (lead.starts_with('<') && start != function_name.find('<'))) continue;
    const std::string_view rest = function_name.substr(start + lead.size());
    const std::string_view name = rest.substr(0, lead.starts_with('<') ? rest.rfind('>') : rest.find_first_of(";]"));
    return name.ends_with('>') || name.ends_with("> ") ? "" : std::string(name);
  }
  return {};
}

const type& intern(type description) {
  struct registry {
    std::mutex guard;
    std::deque<type> known;
  };
  static auto& all = *new registry;  // Terms point into it until the process ends.
  const std::scoped_lock lock(all.guard);
  for (const type& known : all.known) {
    description.number = known.number;
    if (known == description) return known;
  }
  description.number = static_cast<std::uint32_t>(all.known.size());
  return all.known.emplace_back(std::move(description));
}

const type& scalar_type(type_kind kind, std::size_t size) { return intern({kind, size, size}); }

const type& void_type() {
  static const type* const only = &intern({type_kind::none, 0, 1});
  return *only;
}

const type& bool_type() {
  static const type* const only = &scalar_type(type_kind::boolean, 1);
  return *only;
}

const type& ignored_type() {
  static const type* const only =
      &intern({.kind = type_kind::record, .size = 1, .alignment = 1, .fields = {{"vl_ignored", 0, &bool_type()}}});
  return *only;
}

const type& unsigned_type(std::size_t size) {
  constexpr auto kind = type_kind::unsigned_integer;
  static const std::array by_size{&scalar_type(kind, 1), &scalar_type(kind, 2), &scalar_type(kind, 4),
                                  &scalar_type(kind, 8)};
  return *by_size.at(static_cast<std::size_t>(std::countr_zero(size)));
}

const type& unsigned_like(const type& of) {
  if (of.kind != type_kind::vector) return unsigned_type(of.size);
  type lanes = of;
  lanes.lane = &unsigned_type(of.lane->size);
  return intern(std::move(lanes));
}

const type& sum_type(const type& of) { return of.is_half() ? scalar_type(type_kind::floating, sizeof(float)) : of; }

const type& index_type() {
  static const type* const only = &unsigned_type(8);
  return *only;
}

const type& counter_type(std::size_t most) {
  return unsigned_type(most <= std::numeric_limits<std::uint32_t>::max() ? 4 : 8);
}

const type& array_type(const type& lane, std::size_t lanes) {
  return intern({.kind = type_kind::array,
                 .size = lanes * lane.size,
                 .alignment = lane.alignment,
                 .lane = &lane,
                 .lanes = lanes});
}

const type& pair_type(const type& first, const type& second) {
  // Warm calls ask for the same few again and again.
  thread_local constinit std::array<const type*, 16> recent{};
  thread_local constinit std::size_t asked = 0;
  for (const type* known : recent) {
    if (known != nullptr && known->fields[0].of == &first && known->fields[1].of == &second) return *known;
  }
  const auto aligned = [](std::size_t offset, std::size_t to) { return (offset + to - 1) / to * to; };
  const std::size_t alignment = std::max(first.alignment, second.alignment);
  const std::size_t offset = aligned(first.size, second.alignment);
  return *(recent.at(asked++ % recent.size()) =
               &intern({.kind = type_kind::record,
                        .size = aligned(offset + second.size, alignment),
                        .alignment = alignment,
                        .fields = {{"first", 0, &first}, {"second", offset, &second}}}));
}

}  // namespace volley::detail
