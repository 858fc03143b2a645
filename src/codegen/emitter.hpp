#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "codegen/parameters.hpp"
#include "codegen/type_names.hpp"
#include "ir/listing.hpp"

namespace volley::detail {

/// Turns terms into OpenCL C functions. Every name that it makes up starts with `vl_`.
class emitter {
 public:
  using node_names = std::map<const node*, std::string>;

  emitter(const listing& found, const constant_table& table, bool flushes_subnormals);

  /// The name of a kernel argument's value inside generated functions.
  [[nodiscard]] const std::string& argument(const node& leaf) const { return arguments_.at(&leaf); }
  /// Defines `name(VL_ENV, parameters...)`.
  void define(const std::string& name, std::span<const term> parameters, const term& body,
              const std::string& qualifier = "VL_INLINE");
  /// Statements that compute `body`, where `given` already have values. They end with `use` and the result, if any.
  std::string statements(const term& body, const node_names& given, const std::string& use);
  /// The nodes that are evaluated whenever `value` is. An assigned element counts.
  const std::vector<const node*>& unconditional(const node& value);

  type_names types;
  /// The user's functions and those that they call, in an order in which they compile.
  std::string functions;
  /// The built-ins that it has used.
  std::set<std::string_view> builtins;
  error failure;

 private:
  class block;

  std::string user_entry(const node& call);

  bool flushes_subnormals_;
  node_names arguments_;
  std::map<std::string, std::string> user_entries_;
  node_names callables_;
  std::map<const node*, std::vector<const node*>> unconditional_;
  std::size_t names_made_ = 0;
};

}  // namespace volley::detail
