#pragma once

#include <functional>
#include <optional>
#include <string>

#include "runtime/device_facts.hpp"

// Built programs, and what the self-check found, on disk. Whatever goes wrong here only costs a build.
namespace volley::detail::kernel_cache {

/// All that a binary depends on. Nothing if the cache is off.
std::optional<std::string> key_for(const device_facts& device, const std::string& source, const std::string& options);

/// Only a binary that is whole, and that was stored under this very key.
std::optional<std::string> load(const std::string& key);

void store(std::string key, const std::string& contents);
/// Has a library thread store what `fetch` gives, once the compiler has been idle for a while.
void store_later(std::string key, std::function<std::string()> fetch);
/// Stores on this thread those that are still waiting, for some seconds at most.
void store_now();

}  // namespace volley::detail::kernel_cache
