#pragma once

#include <algorithm>
#include <atomic>
#include <boost/container_hash/hash.hpp>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "codegen/recipe.hpp"
#include "ir/listing.hpp"
#include "runtime/driver_program.hpp"

namespace volley::detail {

class cached_program {
 public:
  /// Null if it could not be built.
  [[nodiscard]] driver_program* built() const { return built_.get(); }
  /// Remembers, for every context of the device, that it lacks the resources for this program.
  void refuse(const error& why) const;

 private:
  friend class program_cache;

  std::mutex building_;
  std::atomic<bool> ready_ = false;
  const device_facts* device_ = nullptr;
  std::size_t source_hash_ = 0;
  std::shared_ptr<driver_program> built_;
  error mistake_;
};

/// A context's programs, by the structure of their recipes. Threads that want different programs build side by side.
class program_cache {
 public:
  explicit program_cache(driver_context_ptr context) : context_(std::move(context)) {}

  /// `errc::out_of_resources` says that a smaller kernel may do; a mistake in the user's source is `build_failure`.
  /// With `heed_refusals`, a program that the device has refused before is not tried again.
  result<const cached_program*> find(const recipe& description, const listing& found, bool heed_refusals);

 private:
  error build(cached_program& entry, const recipe& description, const listing& found, bool heed_refusals);

  driver_context_ptr context_;
  std::mutex guard_;
  std::unordered_map<structure, cached_program, boost::hash<structure>> programs_;
};

}  // namespace volley::detail
