// What most tests need.
#pragma once

#include <gtest/gtest.h>

#include <volley/volley.hpp>

#include "support/check.hpp"
#include "support/data.hpp"
#include "support/hold.hpp"
#include "support/system.hpp"

namespace vl = volley;
