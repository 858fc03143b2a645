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
void store_at_exit(std::string key, std::function<std::string()> fetch);
/// Stores what was left for the exit, for some seconds at most. No kernel may be running.
void store_waiting();

}  // namespace volley::detail::kernel_cache
