#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include <volley/detail/ir/type.hpp>

namespace volley::detail {

/// A C++ identifier, changed if OpenCL C or generated code could take it for something else.
std::string unreserved(const std::string& identifier);

/// The one place that spells types in OpenCL C. It declares each aggregate when it is first named.
class type_names {
 public:
  const std::string& operator()(const type& of);
  /// Kernel files copy the members of a port's pair, so arrays among those must be values. Call it before any naming.
  void wrap_arrays_in(const type& pair);
  /// Undoes that wherever it concerns a type that the user's OpenCL C sees.
  void keep_arrays_bare_in(const type& of);
  [[nodiscard]] bool wraps_arrays() const { return !wrapping_.empty(); }
  /// What follows a value of `aggregate` to select one of its members.
  static std::string selector(const type& aggregate, std::size_t index);

  [[nodiscard]] const std::string& declarations() const { return declarations_; }
  [[nodiscard]] bool uses_double() const { return uses_double_; }
  /// Whether the declarations must follow kernels/lib/functions/half.cl.
  [[nodiscard]] bool uses_half() const { return uses_half_; }

 private:
  std::string spell(const type& of);
  std::string declare_aggregate(const type& of);
  std::string declare_member(const type& of, const std::string& name);

  std::map<const type*, std::string> names_;
  std::set<const type*> wrapping_;
  std::string declarations_;
  std::size_t aggregates_ = 0;
  bool uses_double_ = false;
  bool uses_half_ = false;
};

}  // namespace volley::detail
