#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <volley/core/result.hpp>

#include "core/shape.hpp"

// The shapes that volley-tune has found. doc/tuning.md has the format, which every later release must read.
namespace volley::detail {

class tuning_file {
 public:
  /// What VOLLEY_TUNING names, or else the user's own. Empty if that is off, or if the user has no home.
  static std::filesystem::path chosen_path();
  /// A file that does not exist has no rows.
  static result<tuning_file> read(const std::filesystem::path& path);

  [[nodiscard]] std::vector<tuning> rows_for(const device_facts& device) const;
  /// Adds rows, in place of the device's whose sizes they cover. Every other line stays.
  void put(const device_facts& device, std::span<const tuning> rows);
  /// Others see the whole file, old or new.
  [[nodiscard]] error write(const std::filesystem::path& path) const;

 private:
  struct line {
    std::string text;
    std::string device = {};  ///< That of the heading which it is, or stands under.
    std::optional<tuning> row = {};
  };

  std::vector<line> lines_;
};

/// The device's rows in the chosen file. One that VOLLEY_TUNING names must exist.
result<std::vector<tuning>> stored_tuning(const device_facts& device);

/// Whether the file can hold it.
bool may_be_stored(const tuning& row);

}  // namespace volley::detail
