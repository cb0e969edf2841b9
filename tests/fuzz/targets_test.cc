#include "tests/fuzz/targets.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

namespace snapgraph {
namespace {

// A fuzzer that no seed gets past would explore only the first error.
TEST(FuzzTargets, EachAcceptsASeedAndSurvivesEveryTruncationOfIt) {
  for (const auto& [name, target] : FuzzTargets()) {
    int accepted = 0;
    for (const auto& entry : std::filesystem::directory_iterator(SNAPGRAPH_TEST_DATA)) {
      std::ifstream file(entry.path(), std::ios::binary);
      const std::string seed(std::istreambuf_iterator<char>(file), {});
      if (!target(seed)) continue;
      ++accepted;
      for (size_t size = 0; size < seed.size(); ++size)
        target(std::string_view(seed).substr(0, size));
    }
    EXPECT_GT(accepted, 0) << name;
  }
}

}  // namespace
}  // namespace snapgraph
