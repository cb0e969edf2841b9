// Finding, listing and dropping graphs.

#ifndef SNAPGRAPH_SERVER_GRAPHS_CATALOG_H_
#define SNAPGRAPH_SERVER_GRAPHS_CATALOG_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "server/runtime/engine.h"
#include "storage/graph_record.h"

namespace snapgraph {

struct GraphPage {
  std::vector<GraphRecord> graphs;
  std::string next_token;  // Empty on the last page.
};

// The graph's current record. It does not block.
absl::StatusOr<GraphRecord> GetGraphRecord(const Store& store, std::string_view graph);

// Up to `size` graphs, in the order of their names. `token` is empty for the first page.
// DATA_LOSS if the present counts of one of them are unknown.
absl::StatusOr<GraphPage> ListGraphPage(const Store& store, std::string_view token, size_t size);

// Drops the graph and cancels its trainings, evaluations and tunings. Returns the graph as it last
// was.
absl::StatusOr<GraphRecord> DropGraphAndJobs(Engine& engine, std::string_view graph);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRAPHS_CATALOG_H_
