#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(PitchedView, RefusesWhatIsNoLayout) {
  std::vector<float> memory(8);
  EXPECT_ERROR(pitched_view(memory.data(), 2, 3, 8), errc::invalid_argument, "shorter than a row");
  EXPECT_ERROR(pitched_view(memory.data(), 2, 3, 13), errc::invalid_argument, "whole number");
  EXPECT_ERROR(pitched_view(memory.data(), -2, 3, 16), errc::invalid_argument, "negative");
  EXPECT_ERROR(pitched_view(static_cast<float*>(nullptr), 2, 3, 16), errc::invalid_argument, "null");
  EXPECT_TRUE(download(pitched_view(static_cast<float*>(nullptr), 0, 0, 0)).empty());
}

}  // namespace
}  // namespace volley::test
