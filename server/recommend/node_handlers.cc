
#include <memory>
#include <utility>

#include "server/api/handlers.h"
#include "server/api/messages.h"
#include "server/graphs/neighbors.h"
#include "server/recommend/page_rank.h"

namespace snapgraph::handlers {

absl::StatusOr<Work> ListNeighbors(Engine& engine, const v1::ListNeighborsRequest& request,
                                   v1::ListNeighborsResponse& reply) {
  SG_ASSIGN_OR_RETURN(const size_t count, ConvertPageSize(request.page_size(), 1000, 10'000));
  const NeighborRequest converted{request.node(), request.incoming(), count, kMessageBytes,
                                  request.page_token()};
  SG_ASSIGN_OR_RETURN(auto snapshot, engine.store().Pin(request.graph()));
  return [&reply, converted, snapshot = std::move(snapshot)](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(NeighborPage page, snapgraph::ListNeighbors(*snapshot, converted));
    reply.set_revision(snapshot->record.revision);
    for (auto& [key, weight] : page.neighbors) {
      v1::ListNeighborsResponse::Neighbor& neighbor = *reply.add_neighbors();
      neighbor.set_node(std::move(key));
      neighbor.set_weight(weight);
    }
    reply.set_next_page_token(page.next_token);
    reply.set_total(page.total);
    reply.set_hidden(page.hidden);
    return absl::OkStatus();
  };
}

absl::StatusOr<Producer<v1::PageRankResponse>> PageRank(Engine& engine,
                                                        const v1::PageRankRequest& request) {
  PageRankQuery::Request converted{.graph = request.graph(),
                                   .seeds = ConvertSeeds(request.seeds()),
                                   .push = ConvertPush(engine, request),
                                   .kind = request.kind(),
                                   .memory = &engine.answer_memory()};
  SG_ASSIGN_OR_RETURN(converted.direction,
                      ConvertDirection(request.direction(), WalkDirection::kOut));
  if (request.has_top()) converted.top = request.top();

  SG_ASSIGN_OR_RETURN(PageRankQuery query,
                      PageRankQuery::Prepare(engine.store(), std::move(converted)));
  return [query = std::move(query), answer = std::make_shared<Ranking>(), next = size_t{0}](
             const Cancellation& cancellation,
             v1::PageRankResponse& reply) mutable -> absl::StatusOr<Progress> {
    Ranking& ranking = *answer;
    if (next == 0) {
      SG_ASSIGN_OR_RETURN(ranking, query.Run(cancellation));
      FillKeys(ranking.unknown_seeds, *reply.mutable_unknown_seeds());
      reply.set_note(ranking.note);
      SG_RETURN_IF_ERROR(CheckAnswerSize(reply.ByteSizeLong() + kMessageBytes));
    }
    reply.set_revision(query.graph().revision);
    reply.set_error(ranking.error);
    for (size_t bytes = 0; next < ranking.entries.size() && bytes < kMessageBytes; ++next) {
      bytes += FillScored(ranking.entries[next], *reply.mutable_results()).ByteSizeLong();
    }
    return next < ranking.entries.size() ? Progress::kMore : Progress::kDone;
  };
}

}  // namespace snapgraph::handlers
