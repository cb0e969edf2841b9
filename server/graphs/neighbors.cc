#include "server/graphs/neighbors.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "server/graphs/node_lookup.h"
#include "storage/rows/chunks.h"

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
  return NeighborQuery(std::move(snapshot), request);
}

absl::StatusOr<NeighborPage> NeighborQuery::Run() const {
  const Snapshot& snapshot = *snapshot_;
  const GraphRecord& graph = snapshot.record;
  SG_ASSIGN_OR_RETURN(const NodeId first, FirstId(graph, request_.token));
  Reader reader(snapshot);
  SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, reader.Find(request_.node));
  if (!id) return NoSuchNode(graph, request_.node);
  RowId row{request_.incoming && graph.directed ? Direction::kIn : Direction::kOut, *id};
  if (request_.dismissed) row.direction = Direction::kDismissed;
  SG_ASSIGN_OR_RETURN(const DecodedRow edges, ReadEdges(snapshot, row, first, request_.count + 1));

  NeighborPage page{.total = snapshot.nodes.degree(*id, row.direction),
                    .hidden = snapshot.nodes.hidden(*id)};
  for (size_t i = 0, bytes = 0; i < edges.neighbors.size(); ++i) {
    if (i == request_.count || bytes > request_.key_bytes) {
      page.next_token = absl::StrFormat("%d-%d", graph.import_revision, edges.neighbors[i]);
      break;
    }
    SG_ASSIGN_OR_RETURN(std::string key, reader.Key(edges.neighbors[i]));
    bytes += key.size() + graph.event_types.Join(edges.value(i).stamp.events()).size();
    page.neighbors.push_back({std::move(key), edges.value(i)});
  }
  return page;
}

}  // namespace snapgraph
