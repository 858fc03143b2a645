#include "codegen/parameters.hpp"

namespace volley::detail {

namespace {

std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

}  // namespace

std::size_t room_for_parameters(const device_facts& device) { return minus_or_zero(device.max_argument_bytes, 96); }

std::size_t parameter_bytes(const listing& found, const constant_table& table) {
  std::size_t bytes = 0;
  for_each_parameter(found, table, [&](parameter_role role, const node* leaf) {
    const type& of = role == parameter_role::value ? *leaf->of : index_type();
    // A device also limits the number of arguments, to one for each word.
    bytes = round_up(bytes, of.alignment) + round_up(of.size, sizeof(std::uint64_t));
  });
  return bytes;
}

constant_table table_for(const listing& found, const device_facts& device) {
  constant_table table;
  if (parameter_bytes(found, table) <= room_for_parameters(device)) return table;
  for (const node* leaf : found.leaves()) {
    if (leaf->kind != op::constant) continue;
    const std::size_t offset = round_up(table.bytes, leaf->of->alignment);
    table.entries.emplace_back(leaf, offset);
    table.bytes = offset + leaf->of->size;
  }
  return table;
}

}  // namespace volley::detail
