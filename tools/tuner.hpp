#pragma once

#include <cstdint>

namespace volley::tools {

enum class destination : std::uint8_t {
  tuning_file,
  source,  ///< The standard output, as rows for src/primitive/NAME/tuning.hpp.
};

/// Sweeps the default device as a command line says. Gives the program's exit status.
int tune(int argc, char** argv, destination to);

}  // namespace volley::tools
