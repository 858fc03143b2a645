#pragma once

#include <cstdint>

#include <boost/container/small_vector.hpp>

#include "codegen/recipe.hpp"
#include "ir/node.hpp"
#include "memory/storage.hpp"

namespace volley::detail {

/// Everything that decides a program's source, and nothing that does not.
using program_key = boost::container::small_vector<std::uint64_t, 160>;

/// An access, and the term that makes it. `element` is null where the user's OpenCL C has the pointer.
struct traced_access : access {
  const node* element = nullptr;
  std::size_t port = 0;
};

/// What one walk over a recipe finds: the only work that a warm call does on its terms.
struct listing {
  program_key key;
  /// The leaves that are kernel arguments, in order. They live as long as the recipe's terms.
  boost::container::small_vector<const node*, 12> arguments;
  boost::container::small_vector<traced_access, 8> accesses;
  verdict_ptr dependencies;
  bool reports_faults = false;
  bool has_user_source = false;
};

void list(const recipe& description, listing& found);

/// Whether some work-item may read what another writes.
bool has_hazard(const listing& found, bool in_place_allowed);

}  // namespace volley::detail
