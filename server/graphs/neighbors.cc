#include "server/graphs/neighbors.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "server/graphs/node_lookup.h"
#include "storage/rows/chunks.h"
#include "storage/rows/timeline_reader.h"

namespace snapgraph {
namespace {

// A token is the revision of the last import, and the next id.
absl::StatusOr<NodeId> FirstId(const GraphRecord& graph, std::string_view token) {
  if (token.empty()) return 0;
  const std::pair<std::string, std::string> parts = absl::StrSplit(std::string(token), '-');
  uint64_t imported = 0;
  NodeId id = 0;
  if (!absl::SimpleAtoi(parts.first, &imported) || !absl::SimpleAtoi(parts.second, &id)) {
    return InvalidArgument("%s is not a page token; pass the last page's unchanged", Quoted(token));
  }
  if (imported == graph.import_revision) return id;
  return Error(absl::StatusCode::kAborted,
               "graph %s was replaced between two pages; list again from the start",
               Quoted(graph.name));
}

}  // namespace

absl::StatusOr<NeighborQuery> NeighborQuery::Prepare(const Store& store, std::string_view graph,
                                                     const NeighborRequest& request) {
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  if (request.latest && (request.incoming || request.dismissed || !request.token.empty()))
    return InvalidArgument("latest excludes incoming, dismissed and page_token");
  if (request.latest && !snapshot->record.timed)
    return Error(absl::StatusCode::kFailedPrecondition,
                 "graph %s has no times, so no edges are its latest", Quoted(graph));
  return NeighborQuery(std::move(snapshot), request);
}

absl::StatusOr<std::vector<std::pair<NodeId, EdgeValue>>> NeighborQuery::ReadPage(
    RowId& row, NodeId first_id, const Cancellation& cancellation) const {
  std::vector<std::pair<NodeId, EdgeValue>> page;
  if (!request_.latest) {
    SG_ASSIGN_OR_RETURN(const DecodedRow edges,
                        ReadEdges(*snapshot_, row, first_id, request_.count + 1));
    page.reserve(edges.neighbors.size());
    for (size_t i = 0; i < edges.neighbors.size(); ++i)
      page.emplace_back(edges.neighbors[i], edges.value(i));
    return page;
  }
  TimelineReader reader(*snapshot_);
  Timeline timeline;
  SG_RETURN_IF_ERROR(reader.ReadTimelines({&row.node, 1}, {&timeline, 1}));
  row = reader.RowOf(row.node);
  // A timeline lacks the weights.
  const std::span latest(timeline.neighbors, std::min<size_t>(timeline.size, request_.count));
  SG_ASSIGN_OR_RETURN(const std::vector<EdgeValue> values,
                      ReadEdgeValues(*snapshot_, row, latest, cancellation));
  page.reserve(latest.size());
  for (size_t i = 0; i < latest.size(); ++i) page.emplace_back(latest[i], values[i]);
  return page;
}

absl::StatusOr<NeighborPage> NeighborQuery::Run(const Cancellation& cancellation) const {
  const Snapshot& snapshot = *snapshot_;
  const GraphRecord& graph = snapshot.record;
  SG_ASSIGN_OR_RETURN(const NodeId first, FirstId(graph, request_.token));
  Reader reader(snapshot);
  SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, reader.Find(request_.node));
  if (!id) return NoSuchNode(graph, request_.node);
  RowId row{request_.incoming && graph.directed ? Direction::kIn : Direction::kOut, *id};
  if (request_.dismissed) row.direction = Direction::kDismissed;
  SG_ASSIGN_OR_RETURN(const auto edges, ReadPage(row, first, cancellation));

  NeighborPage page{.total = snapshot.nodes.degree(*id, row.direction),
                    .hidden = snapshot.nodes.hidden(*id)};
  size_t bytes = 0;
  for (const auto& [neighbor, value] : edges) {
    if (page.neighbors.size() == request_.count || bytes > request_.key_bytes) {
      if (!request_.latest)
        page.next_token = absl::StrFormat("%d-%d", graph.import_revision, neighbor);
      break;
    }
    if (page.neighbors.size() % 256 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    SG_ASSIGN_OR_RETURN(std::string key, reader.Key(neighbor));
    bytes += key.size() + graph.event_types.Join(value.stamp.events()).size();
    page.neighbors.push_back({std::move(key), value});
  }
  return page;
}

}  // namespace snapgraph
