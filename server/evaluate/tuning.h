#ifndef SNAPGRAPH_SERVER_EVALUATE_TUNING_H_
#define SNAPGRAPH_SERVER_EVALUATE_TUNING_H_

#include <cstdint>
#include <optional>

#include "server/evaluate/experiment.h"

namespace snapgraph {

struct Tuning {
  NamedSettings settings;            // All that were given or searched.
  std::optional<int64_t> half_life;  // In a timed graph.
  Quality before;
  Quality after;
};

// Searches the default method's settings on the earlier trial, one setting at a time, and measures
// the first and the last of them on the later trial. The experiment must be loaded.
absl::StatusOr<Tuning> Tune(const Experiment& experiment, const WorkContext& context);

// Makes the settings the defaults of the graph that was tuned. ABORTED if that has been dropped or
// replaced.
absl::Status SaveTuning(Store& store, const GraphRecord& graph, const Tuning& tuning);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EVALUATE_TUNING_H_
