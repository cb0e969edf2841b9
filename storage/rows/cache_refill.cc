#include "storage/rows/cache_refill.h"

#include <limits>
#include <string>
#include <vector>

#include "storage/rows/reader.h"
#include "storage/rows/timeline_reader.h"

namespace snapgraph {
namespace {

using ReadNodes = absl::Status (*)(const Snapshot&, std::span<const NodeId>);

absl::Status CacheTimelines(const Snapshot& snapshot, std::span<const NodeId> nodes) {
  std::vector<Timeline> timelines(nodes.size());
  return TimelineReader(snapshot).ReadTimelines(nodes, timelines);
}

absl::Status CacheRows(const Snapshot& snapshot, std::span<const NodeId> nodes) {
  std::vector<Row> rows(nodes.size());
  return Reader(snapshot).ReadRows(nodes, rows);
}

absl::Status CacheKeys(const Snapshot& snapshot, std::span<const NodeId> nodes) {
  Reader reader(snapshot);
  for (const NodeId id : nodes) SG_RETURN_IF_ERROR(reader.KeyBlock(id).status());
  return absl::OkStatus();
}

absl::Status RefillGraph(const Catalog& catalog, const RingCache& cache, const std::string& name,
                         ReadNodes read, const Cancellation& cancellation) {
  constexpr size_t kRunNodes = 256;
  constexpr size_t kRunEdges = 65536;
  std::vector<NodeId> run;
  for (NodeId next = 0;;) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    const RingCache::Stats use = cache.stats();
    if (use.bytes > use.capacity / 4 * 3) return absl::OkStatus();
    SG_ASSIGN_OR_RETURN(const auto snapshot, catalog.Pin(name));
    const NodeTable& nodes = snapshot->nodes;
    if (next >= nodes.size() || (read == CacheTimelines && !snapshot->record.timed))
      return absl::OkStatus();
    run.clear();
    for (size_t edges = 0; next < nodes.size() && run.size() < kRunNodes && edges < kRunEdges;
         ++next) {
      if (nodes.edge_count(next) > kRunEdges && read == CacheRows) continue;
      edges += nodes.edge_count(next);
      run.push_back(next);
    }
    SG_RETURN_IF_ERROR(read(*snapshot, run));
  }
}

}  // namespace

void RefillCache(const Catalog& catalog, const RingCache& cache, const Cancellation& cancellation) {
  std::vector<GraphRecord> graphs = catalog.List("", std::numeric_limits<size_t>::max());
  std::erase_if(graphs, [capacity = cache.stats().capacity](const GraphRecord& graph) {
    return (graph.directed ? 1 : 2) * sizeof(NodeId) * graph.edges > 4 * capacity;
  });
  for (const ReadNodes read : {CacheTimelines, CacheRows, CacheKeys}) {
    // A query that meets the same error will report it.
    for (const GraphRecord& graph : graphs)
      RefillGraph(catalog, cache, graph.name, read, cancellation).IgnoreError();
  }
}

}  // namespace snapgraph
