#include <limits>
#include <vector>

#include "base/log.h"
#include "server/api/handlers.h"
#include "server/api/messages.h"

namespace snapgraph::handlers {
void FillGraph(const GraphRecord& record, v1::Graph& graph) {
  graph.set_name(record.name);
  graph.set_revision(record.revision);
  graph.set_nodes(record.nodes);
  graph.set_edges(record.edges);
  graph.set_directed(record.directed);
  graph.set_weighted(record.weighted_edges > 0);
  graph.set_hidden(record.hidden);
  if (record.scale) graph.set_scale(*record.scale);
  for (const GraphRecord::Kind& declared : record.kinds) {
    v1::Graph::Kind& kind = *graph.add_kinds();
    kind.set_name(declared.name);
    kind.set_nodes(declared.nodes);
  }
}

absl::Status GetGraph(Engine& engine, const v1::GetGraphRequest& request, v1::Graph& reply) {
  SG_ASSIGN_OR_RETURN(const auto snapshot, engine.store().Pin(request.graph()));
  FillGraph(snapshot->record, reply);
  return absl::OkStatus();
}

absl::Status ListGraphs(Engine& engine, const v1::ListGraphsRequest& request,
                        v1::ListGraphsResponse& reply) {
  // A graph with every kind declared takes 35 kB, so that a full page stays under 4 MiB.
  SG_ASSIGN_OR_RETURN(const size_t size, ConvertPageSize(request.page_size(), 100, 100));

  std::vector<GraphRecord> records = engine.store().List(request.page_token(), size + 1);
  if (records.size() > size) {
    records.pop_back();
    reply.set_next_page_token(records.back().name);
  }
  for (const GraphRecord& record : records) FillGraph(record, *reply.add_graphs());
  return absl::OkStatus();
}

Work DropGraph(Engine& engine, const v1::DropGraphRequest& request, v1::Graph& reply) {
  return [&engine, &request, &reply](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const GraphRecord record, engine.store().Drop(request.graph()));
    Log(Severity::kInfo, "dropped", {{"graph", record.name}});
    FillGraph(record, reply);
    // Its trainings could publish nothing. The drop stands even if their ends cannot be recorded.
    for (const Jobs::State& job :
         engine.jobs().List(std::numeric_limits<uint64_t>::max(), Jobs::kKept)) {
      if (job.record.kind == kTrainingJob && job.record.graph == record.name &&
          job.record.revision <= record.revision)
        engine.jobs().Cancel(job.record.id).IgnoreError();
    }
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::handlers
