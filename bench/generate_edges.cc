// generate_edges NODES ROWS
//
// Prints a synthetic social graph as a stream, in 16 bytes of memory a node: power-law degrees,
// communities, and both the keys and the rows in random order. The keys are the numbers from 0.
// Some rows repeat a pair, and none is a self-loop.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "base/zeroed_memory.h"
#include "bench/timing.h"
#include "graph/node.h"

namespace snapgraph {
namespace {

constexpr double kDegreeExponent = 2.5;
constexpr double kMeanCommunity = 1000;
constexpr uint64_t kPercentInside = 70;  // Of the rows, those that stay within a community.

// Chung and Lu's model: a node has stubs in proportion to its expected degree, and a row joins two
// stubs. A community is a run of them.
class Stubs {
 public:
  explicit Stubs(uint32_t nodes) : keys_(MakeZeroedArray<uint32_t>(size_t{8} * nodes)) {
    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> uniform;
    std::vector<uint32_t> keys(nodes);
    std::iota(keys.begin(), keys.end(), 0);
    std::ranges::shuffle(keys, random);
    for (const uint32_t key : keys) {
      const double pareto = std::pow(1 - uniform(random), -1 / (kDegreeExponent - 1));
      const auto count = static_cast<size_t>(std::min(pareto, std::sqrt(nodes)) + uniform(random));
      std::fill_n(&keys_[size_], count, key);
      size_ += count;
      if (uniform(random) < 1 / kMeanCommunity) borders_.push_back(size_);
    }
    borders_.push_back(size_);
    for (size_t stub = 0; stub < size_; stub += kStretch)
      next_borders_.push_back(std::ranges::upper_bound(borders_, stub) - borders_.begin());
  }

  // The places of one row's ends.
  std::array<const uint32_t*, 2> Draw(uint64_t row) const {
    const uint64_t first = SplitMix64(2 * row);
    const uint64_t second = SplitMix64(2 * row + 1);
    const size_t source = Below(size_, first);
    size_t border = next_borders_[source / kStretch];
    while (borders_[border] <= source) ++border;
    const bool is_inside = static_cast<uint16_t>(first) % 100 < kPercentInside;
    const size_t low = is_inside ? borders_[border - 1] : 0;
    return {&keys_[source],
            &keys_[low + Below((is_inside ? borders_[border] : size_) - low, second)]};
  }

 private:
  static constexpr size_t kStretch = 1024;

  static size_t Below(size_t bound, uint64_t bits) {
    return static_cast<size_t>(__uint128_t{bits} * bound >> 64);
  }

  ZeroedArray<uint32_t> keys_;  // A node has three on average.
  size_t size_ = 0;
  std::vector<size_t> borders_ = {0};
  std::vector<size_t> next_borders_;  // For each stretch of stubs.
};

absl::Status Run(const std::string& nodes_text, const std::string& rows_text) {
  uint32_t nodes = 0;
  uint64_t rows = 0;
  if (!absl::SimpleAtoi(nodes_text, &nodes) || !absl::SimpleAtoi(rows_text, &rows) || nodes < 1000)
    return absl::InvalidArgumentError("give at least 1,000 nodes, and a number of rows");
  const Stubs stubs(nodes);
  std::array<std::array<const uint32_t*, 2>, 2048> batch;
  std::string text(22 * batch.size(), '\0');
  for (uint64_t drawn = 0; rows > 0;) {
    for (auto& ends : batch) {
      ends = stubs.Draw(drawn++);
      for (const uint32_t* end : ends) __builtin_prefetch(end);
    }
    char* next = text.data();
    for (const auto [source, target] : batch) {
      if (*source == *target || rows == 0) continue;
      next = std::to_chars(next, next + 10, *source).ptr;
      *next++ = '\t';
      next = std::to_chars(next, next + 10, *target).ptr;
      *next++ = '\n';
      --rows;
    }
    if (std::fwrite(text.data(), next - text.data(), 1, stdout) != 1 && next != text.data())
      return absl::UnavailableError("cannot write");
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
