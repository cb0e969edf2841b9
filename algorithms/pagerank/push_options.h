// The inputs and the result of a forward push.

#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_OPTIONS_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_OPTIONS_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "graph/node.h"

namespace snapgraph {

// Probability in fixed point. Integer sums commute, so no result depends on the order of nodes.
using Mass = int64_t;
inline constexpr Mass kUnitMass = Mass{1} << 61;

constexpr double ToProbability(Mass mass) { return static_cast<double>(mass) / kUnitMass; }

inline constexpr double kLeastEpsilon = 1e-12;

// Counts the work of many pushes, and bounds that of each. Thread-safe.
struct PushMeter {
  const uint64_t max_visits = std::numeric_limits<uint64_t>::max();  // Checked between rounds.
  std::atomic<uint64_t> pushes = 0;
  std::atomic<uint64_t> visits = 0;
};

absl::Status TooMuchWork(const PushMeter& meter);

struct PushOptions {
  absl::Status Validate() const;

  double alpha = 0.15;    // The restart probability, 0.001 to 1.
  double epsilon = 1e-5;  // The residual that a node may keep per neighbour, 1e-12 to 1.
  PushMeter* meter = nullptr;
};

// The nodes that pushed, round by round. The first round is the seeds'.
using PushSchedule = std::vector<std::vector<NodeId>>;

struct PushResult;

// Where a push ends, if not just at its epsilon.
struct PushControl {
  // The round that would pass this many edge visits is the last. Its nodes push in the order of
  // their key hashes, each if its edges still fit.
  uint64_t max_visits = std::numeric_limits<uint64_t>::max();

  // Asked whenever no node is over its threshold, with the push so far, which may list nodes
  // without mass. It may read the graph. While it says no and more could be reached, epsilon is
  // divided by 4, down to kLeastEpsilon, and the push goes on.
  std::function<absl::StatusOr<bool>(const PushResult&)> is_enough;

  PushSchedule* schedule = nullptr;  // Filled in, unless null.
};

struct Seed {
  NodeId node = 0;
  double weight = 1;
};

// Each weight must be finite and at least 0, and one must be above 0.
absl::Status ValidateSeedWeights(std::span<const double> weights);

// Merges repeated seeds, drops those of weight 0 and scales the weights to sum to 1. The weights
// that result do not depend on the order or the ids of the seeds.
std::vector<Seed> NormalizeSeeds(std::span<const Seed> seeds);

// The nodes that a push reached, as parallel arrays: the normalized seeds, and then the rest in no
// set order. A node's PageRank is its settled mass plus its share of all the residual mass. The
// arrays belong to the scratch.
struct PushResult {
  std::span<const NodeId> nodes;
  std::span<const uint64_t> key_hashes;
  std::span<const Mass> settled;
  std::span<const Mass> residual;
  Mass total_residual = 0;
  uint64_t edge_visits = 0;
  double epsilon = 0;      // The last that was used.
  bool cut_short = false;  // By PushControl::max_visits.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_OPTIONS_H_
