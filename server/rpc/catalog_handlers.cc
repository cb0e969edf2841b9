
#include <memory>
#include <vector>

#include "base/log.h"
#include "server/engine/importer.h"
#include "server/rpc/handlers.h"
#include "server/rpc/messages.h"

namespace snapgraph::handlers {
namespace {

using ImportRequest = v1::ImportGraphRequest;

void Fill(const GraphRecord& record, v1::Graph& graph) {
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

void Fill(const ImportResult& result, v1::ImportGraphResponse& reply) {
  Fill(result.record, *reply.mutable_graph());
  reply.set_rows(result.counts.rows);
  reply.set_repeats(result.counts.repeats);
  reply.set_zero_weights(result.counts.zero_weights);
  reply.set_self_loops(result.counts.self_loops);
}

template <class Message>
ImportOptions ConvertTraits(const Message& message) {
  return {.name = message.graph(),
          .directed = message.directed(),
          .kinds = {message.kinds().begin(), message.kinds().end()},
          .scale = message.has_scale() ? std::optional(message.scale()) : std::nullopt};
}

absl::StatusOr<ImportOptions> Convert(const ImportRequest::Header& header) {
  SG_RETURN_IF_ERROR(
      CheckRange<int>("duplicates", header.duplicates(), 0, ImportRequest::Duplicates_MAX));
  ImportOptions options = ConvertTraits(header);
  if (header.duplicates() == ImportRequest::DUPLICATES_SUM) options.duplicates = Duplicates::kSum;
  if (header.replace()) options.if_exists = IfExists::kReplace;
  if (header.force()) options.if_exists = IfExists::kForce;
  return options;
}

absl::StatusOr<std::vector<KeyedEdge>> Convert(const ImportRequest::Edges& edges) {
  const int count = edges.sources_size();
  if (edges.targets_size() != count ||
      (!edges.weights().empty() && edges.weights_size() != count)) {
    return InvalidArgument(
        "a batch has %d sources, %d targets and %d weights; send as many of each, or no weights",
        count, edges.targets_size(), edges.weights_size());
  }
  std::vector<KeyedEdge> converted;
  converted.reserve(count);
  for (int i = 0; i < count; ++i) {
    converted.push_back(
        {edges.sources(i), edges.targets(i), edges.weights().empty() ? 1 : edges.weights(i)});
  }
  return converted;
}

}  // namespace

Consumer<ImportRequest> ImportGraph(Engine& engine, v1::ImportGraphResponse& reply) {
  return [&engine, &reply, importer = std::shared_ptr<Importer>()](
             const Cancellation& cancellation,
             const ImportRequest* request) mutable -> absl::StatusOr<Progress> {
    // gRPC reports a client's last message and its death alike, hence the explicit commit.
    if (request == nullptr) {
      return InvalidArgument(
          "the import ended, or a message did not parse, before its commit; nothing was changed");
    }
    if (!importer && request->has_header()) {
      SG_ASSIGN_OR_RETURN(const ImportOptions options, Convert(request->header()));
      SG_ASSIGN_OR_RETURN(importer, Importer::Begin(engine, options));
      return Progress::kMore;
    }
    if (importer && request->has_edges()) {
      SG_ASSIGN_OR_RETURN(const std::vector<KeyedEdge> edges, Convert(request->edges()));
      SG_RETURN_IF_ERROR(importer->Add(edges));
      return Progress::kMore;
    }
    if (importer && request->has_commit()) {
      SG_ASSIGN_OR_RETURN(const ImportResult result, importer->Commit(cancellation));
      Fill(result, reply);
      return Progress::kDone;
    }
    return InvalidArgument("an import is one header, then batches of edges, then a commit");
  };
}

Work CreateGraph(Engine& engine, const v1::CreateGraphRequest& request, v1::Graph& reply) {
  return [&engine, &request, &reply](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const auto importer, Importer::Begin(engine, ConvertTraits(request)));
    SG_ASSIGN_OR_RETURN(const ImportResult result, importer->Commit(cancellation));
    Fill(result.record, reply);
    return absl::OkStatus();
  };
}

absl::Status GetGraph(Engine& engine, const v1::GetGraphRequest& request, v1::Graph& reply) {
  SG_ASSIGN_OR_RETURN(const auto snapshot, engine.store().Pin(request.graph()));
  Fill(snapshot->record, reply);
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
  for (const GraphRecord& record : records) Fill(record, *reply.add_graphs());
  return absl::OkStatus();
}

Work DropGraph(Engine& engine, const v1::DropGraphRequest& request, v1::Graph& reply) {
  return [&engine, &request, &reply](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const GraphRecord record, engine.store().Drop(request.graph()));
    Log(Severity::kInfo, "dropped", {{"graph", record.name}});
    Fill(record, reply);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::handlers
