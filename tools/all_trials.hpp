#pragma once

#include <vector>

#include "check/trial.hpp"

namespace volley::tools {

/// One for each primitive, on elements of 4 bytes.
std::vector<detail::trial> trials_of_every_primitive();

/// One for each kernel that the tuning file can hold and each usual size of element. A name is such as "scan/4".
std::vector<detail::trial> trials_to_tune();

}  // namespace volley::tools
