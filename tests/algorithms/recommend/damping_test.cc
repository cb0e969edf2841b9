#include "algorithms/recommend/damping.h"

#include <gtest/gtest.h>

#include <cmath>

namespace snapgraph {
namespace {

TEST(Damping, AgreesWithPow) {
  for (const double exponent : {0.0, 1e-300, 0.1, 0.5, 2.0 / 3, 1.0}) {
    Damping damping(exponent);
    EXPECT_EQ(damping(0), 1);
    for (const uint32_t degree : {1U, 2U, 1000U, 2U, 4'000'000'000U}) {
      EXPECT_NEAR(damping(degree) * std::pow(degree, exponent), 1, 1e-13) << exponent;
    }
  }
}

}  // namespace
}  // namespace snapgraph
