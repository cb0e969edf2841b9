// Nodes' features, as they lie in their graph's column. A node's row is pairs of a varint index and
// a float32 that is not 0.

#ifndef SNAPGRAPH_SERVER_FEATURES_FEATURES_H_
#define SNAPGRAPH_SERVER_FEATURES_FEATURES_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "algorithms/learned/dmon/dmon.h"
#include "server/runtime/engine.h"

namespace snapgraph {

inline constexpr std::string_view kFeatureColumn = "(features)";  // No model can have this name.

struct FeatureCounts {
  uint64_t values = 0;
  uint64_t indices = 0;  // The distinct ones.
};

// Replaces a graph's features. Dropping it before Commit() changes nothing. Every call may block.
// One thread at a time.
class FeatureImport {
 public:
  struct NodeRow {
    std::string_view key;
    std::span<const uint32_t> indices;  // If empty, they count from 0.
    std::span<const float> values;
  };

  struct Result {
    FeatureCounts counts;
    uint64_t nodes = 0;
    uint64_t nodes_without = 0;
    uint64_t unknown = 0;  // Rows of nodes that the graph lacks, which are passed over.
    std::string first_unknown;
  };

  static absl::StatusOr<FeatureImport> Begin(Engine& engine, std::string_view graph);

  // The rows are held in memory until the commit, within the engine's budget.
  absl::Status Add(std::span<const NodeRow> rows);
  absl::StatusOr<Result> Commit(const Cancellation& cancellation);

 private:
  FeatureImport(Engine& engine, NodeColumns::Begun begun)
      : engine_(&engine), begun_(std::move(begun)), seen_(begun_.snapshot->record.ids) {}

  absl::StatusOr<std::string> Encode(const NodeRow& row);

  Engine* engine_;
  NodeColumns::Begun begun_;
  std::vector<bool> seen_;
  std::vector<std::string> keys_;
  std::vector<std::string> rows_;
  absl::flat_hash_set<uint32_t> indices_;
  std::vector<MemoryBudget::Lease> leases_;
  uint64_t bytes_ = 0;
  Result result_;
};

// A graph's features as they are now. Thread-safe.
class FeatureView {
 public:
  // FAILED_PRECONDITION if there are none.
  static absl::StatusOr<FeatureView> Pin(const Store& store, std::string_view graph);

  const FeatureCounts& counts() const { return counts_; }

  // A feature's node is its place among `keys`.
  absl::StatusOr<std::vector<Feature>> Read(std::span<const std::string> keys,
                                            const Cancellation& cancellation) const;

 private:
  ColumnView view_;
  FeatureCounts counts_;
};

// Returns whether the graph had any.
absl::StatusOr<bool> DropFeatures(Store& store, std::string_view graph);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_FEATURES_FEATURES_H_
