#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <mutex>

#include "ir/structure.hpp"

namespace volley::detail {

struct plan;
using plan_ptr = std::shared_ptr<const plan>;

/// The plans that a context has used lately.
class plan_cache {
 public:
  /// Null if there is none.
  plan_ptr find(const structure& key);
  void keep(const structure& key, plan_ptr made);
  void clear();

 private:
  using generation = boost::unordered_flat_map<structure, plan_ptr>;

  void add(const structure& key, plan_ptr made);

  std::mutex guard_;
  /// When the young are many they become the old, and the old that were not used again go.
  generation young_;
  generation old_;
};

}  // namespace volley::detail
