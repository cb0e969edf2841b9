#include "server/graphs/catalog.h"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "base/log.h"
#include "base/text.h"

namespace snapgraph {

absl::StatusOr<GraphRecord> GetGraphRecord(const Store& store, std::string_view graph) {
  SG_ASSIGN_OR_RETURN(const auto snapshot, store.Pin(graph));
  return snapshot->record;
}

absl::StatusOr<GraphPage> ListGraphPage(const Store& store, std::string_view token, size_t size) {
  GraphPage page{store.List(token, size + 1)};
  if (page.graphs.size() > size) {
    page.graphs.pop_back();
    page.next_token = page.graphs.back().name;
  }
  const auto stale = std::ranges::find(page.graphs, true, &GraphRecord::is_stale);
  if (stale == page.graphs.end()) return page;
  return Error(absl::StatusCode::kDataLoss,
               "graph %s is damaged, so its size is unknown; drop it, or restore a backup",
               Quoted(stale->name));
}

absl::StatusOr<GraphRecord> DropGraphAndJobs(Engine& engine, std::string_view graph) {
  SG_ASSIGN_OR_RETURN(GraphRecord record, engine.store().Drop(graph));
  Log(Severity::kInfo, "dropped", {{"graph", record.name}});
  // What they find would be of no use. The drop stands even if their ends cannot be recorded.
  for (const Jobs::State& job :
       engine.jobs().List(std::numeric_limits<uint64_t>::max(), Jobs::kKept)) {
    const std::string& kind = job.record.kind;
    const bool serves_graph = kind == kTrainingJob || kind == kEvaluationJob || kind == kTuningJob;
    if (serves_graph && job.record.graph == record.name && job.record.revision <= record.revision)
      engine.jobs().Cancel(job.record.id).IgnoreError();
  }
  return record;
}

}  // namespace snapgraph
