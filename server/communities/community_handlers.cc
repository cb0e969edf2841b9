#include "server/communities/community_handlers.h"

#include <utility>

#include "server/api/messages.h"
#include "server/communities/local_community.h"
#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {

absl::StatusOr<Work> FindCommunity(Engine& engine, const v1::FindCommunityRequest& request,
                                   v1::Community& reply) {
  CommunityQuery::Request converted{.graph = request.graph(),
                                    .seeds = ConvertSeeds(request.seeds()),
                                    .memory = &engine.answer_memory()};
  converted.push = ConvertPush(engine, request, converted.push);
  if (request.has_max_nodes()) converted.max_nodes = request.max_nodes();
  SG_ASSIGN_OR_RETURN(CommunityQuery prepared,
                      CommunityQuery::Prepare(engine.store(), std::move(converted)));
  return [&reply, query = std::move(prepared)](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(LocalCommunity community, query.Run(cancellation));
    reply.set_revision(query.revision());
    reply.set_conductance(community.conductance);
    for (NamedNode& node : community.nodes) FillScored(node, *reply.mutable_results());
    FillKeys(community.unknown_seeds, *reply.mutable_unknown_seeds());
    return CheckAnswerSize(reply.ByteSizeLong());
  };
}

}  // namespace snapgraph::handlers
