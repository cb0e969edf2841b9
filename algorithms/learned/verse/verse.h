// VERSE (Tsitsulin, Mottin, Karras and Mueller, 2018): vectors whose softmax over dot products
// matches a similarity of nodes.

#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_VERSE_VERSE_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_VERSE_VERSE_H_

#include <cstdint>
#include <optional>

#include "algorithms/learned/node_vectors.h"
#include "algorithms/learned/verse/similarity.h"
#include "base/status.h"
#include "base/work_context.h"

namespace snapgraph {

inline constexpr uint64_t kMaxFullVerseNodes = 50'000;

struct VerseOptions {
  absl::Status Validate() const;
  double Rate() const { return rate.value_or(full ? 0.01 : 0.0025); }

  bool full = false;  // fVERSE: the whole softmax, by Adam, and not its estimate by noise.
  int64_t dim = 128;
  Similarity similarity = Similarity::kPageRank;
  double alpha = 0.15;        // The chance that a walk stops, before each step.
  int64_t order = 1;          // With 2, similar nodes are predicted by vectors of their own.
  int64_t samples = 100'000;  // For each node.
  std::optional<double> rate;
  uint64_t seed = 0;
  int64_t negatives = 3;    // Ignored if `full`.
  bool one_thread = false;  // Threads update without locks, so only one thread is reproducible.
  int64_t epochs = 100;     // Only if `full`. The samples are divided among them.
};

// `options` are valid, and the graph has a node; with `full`, at most kMaxFullVerseNodes.
absl::StatusOr<NodeVectors> TrainVerse(const DirectedGraph& graph, const VerseOptions& options,
                                       const WorkContext& context);

// The bytes that this takes, beside the graph.
uint64_t VerseMemory(uint64_t nodes, uint64_t arcs, const VerseOptions& options);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_VERSE_VERSE_H_
