// Recommendations and their options, to and from messages.

#ifndef SNAPGRAPH_SERVER_RECOMMEND_RECOMMEND_MESSAGES_H_
#define SNAPGRAPH_SERVER_RECOMMEND_RECOMMEND_MESSAGES_H_

#include "server/attributes/attribute_handlers.h"
#include "server/graphs/graph_messages.h"
#include "server/recommend/recommendation.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/recommend.pb.h"

namespace snapgraph::handlers {

// Both results refer to the message's text.
template <class Request>
ListOptions ConvertList(const Request& request) {
  ListOptions options{ConvertFilter(request),
                      ConvertKeys(request.fields()),
                      {request.per().begin(), request.per().end()}};
  for (const v1::Boost& boost : request.boosts())
    options.boosts.push_back({boost.filter(), boost.factor()});
  options.offset = request.offset();
  return options;
}

template <class Message>
Message& FillListed(ListedNode& node, Repeated<Message>& field) {
  Message& message = FillScored(node, field);
  if (!node.fields.empty()) FillAttributes(node.fields, *message.mutable_fields());
  return message;
}

absl::StatusOr<RecommendOptions> ConvertRecommendOptions(Engine& engine,
                                                         const v1::RecommendOptions& message);
RecommendQuery ConvertQuery(const v1::RecommendQuery& message);

// RESOURCE_EXHAUSTED if the answer does not fit in one message.
absl::Status FillRecommendation(Recommendation answer, v1::Recommendation& message);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_RECOMMEND_RECOMMEND_MESSAGES_H_
