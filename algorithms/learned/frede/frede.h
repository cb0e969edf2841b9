// FREDE (Tsitsulin, Munkhoeva, Mottin, Karras, Oseledets and Mueller, 2021): a Frequent Directions
// sketch (Liberty, 2013) of the matrix A whose row s is ln(n * PageRank from s).

#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_FREDE_FREDE_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_FREDE_FREDE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "algorithms/learned/node_vectors.h"
#include "base/status.h"
#include "base/work_context.h"
#include "graph/csr_graph.h"

namespace snapgraph {

struct FredeOptions {
  bool operator==(const FredeOptions&) const = default;
  absl::Status Validate() const;

  int64_t dim = 128;
  double alpha = 0.15;
  uint64_t seed = 0;   // With the nodes' keys, it orders the rows.
  int64_t shards = 1;  // The rows are dealt out to this many in turn.
};

// Which of the rows to reach.
struct FredeGoal {
  absl::Status Validate(const FredeOptions& options) const;

  std::optional<int64_t> shard;  // From 0. By default, all.
  double rows = 1;               // The share of each shard's.
};

// Together with the vectors, this is enough to resume a training.
struct FredeState {
  std::vector<uint64_t> rows_done;      // Of each shard.
  std::vector<double> singular_values;  // The sketch's, falling.
  double squared_norm = 0;              // The Frobenius norm of the rows so far, squared.
  double error_bound = 0;  // Over those rows, |A'A - B'B| is at most this, for the sketch B.
};

// One thread at a time. Do not use it after a failure.
class Frede {
 public:
  // `options` are valid.
  Frede(size_t nodes, const FredeOptions& options);

  // Resumes from a saved Vectors() and state().
  Frede(const NodeVectors& vectors, const FredeOptions& options, FredeState state);

  // Sketches the rows that are still missing from the goal, following the graph's out-edges.
  // Whenever `pause` is called, the model is whole.
  absl::Status Train(const CsrGraph& graph, const FredeGoal& goal, const WorkContext& context,
                     absl::FunctionRef<absl::Status()> pause);

  // `other` has the same nodes and options. INVALID_ARGUMENT if both have rows of one shard.
  absl::Status Merge(const Frede& other, const WorkContext& context);

  // V * sqrt(Sigma), for the sketch Sigma * V'.
  NodeVectors Vectors() const;
  const FredeState& state() const { return state_; }

 private:
  absl::Status Shrink(const WorkContext& context);

  const FredeOptions options_;
  FredeState state_;
  NodeVectors buffer_;  // Transposed: the sketch, and then as many rows that are to join it.
};

// The bytes that training or merging takes, beside the graph.
uint64_t FredeMemory(uint64_t nodes, uint64_t arcs, const FredeOptions& options, size_t threads);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_FREDE_FREDE_H_
