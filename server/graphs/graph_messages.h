// Graphs, seeds and walks, to and from messages.

#ifndef SNAPGRAPH_SERVER_GRAPHS_GRAPH_MESSAGES_H_
#define SNAPGRAPH_SERVER_GRAPHS_GRAPH_MESSAGES_H_

#include <array>
#include <utility>

#include "algorithms/pagerank/push_options.h"
#include "server/api/messages.h"
#include "server/graphs/catalog.h"
#include "server/graphs/named_nodes.h"
#include "server/graphs/node_lookup.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/graphs.pb.h"
#include "snapgraph/v1/nodes.pb.h"

namespace snapgraph::handlers {

void FillGraph(const GraphRecord& record, v1::Graph& graph);

std::vector<EventType> ConvertEventTypes(const Repeated<v1::EventType>& messages);

template <class Message>
PushOptions ConvertPush(Engine& engine, const Message& message, PushOptions options = {}) {
  options.meter = &engine.push_meter();
  if (message.has_alpha()) options.alpha = message.alpha();
  if (message.has_epsilon()) options.epsilon = message.epsilon();
  return options;
}

inline absl::StatusOr<WalkDirection> ConvertDirection(v1::Direction direction,
                                                      WalkDirection by_default) {
  const std::array<WalkDirection, v1::Direction_ARRAYSIZE> meanings = {
      by_default, WalkDirection::kOut, WalkDirection::kIn, WalkDirection::kBoth};
  return ConvertEnum("direction", direction, meanings);
}

inline SeedKeys ConvertSeeds(const Repeated<v1::Seed>& seeds) {
  SeedKeys converted;
  for (const v1::Seed& seed : seeds) {
    converted.keys.emplace_back(seed.node());
    converted.weights.push_back(seed.has_weight() ? seed.weight() : 1);
  }
  return converted;
}

template <class Message>
Message& FillScored(NamedNode& node, Repeated<Message>& field) {
  Message& message = *field.Add();
  message.set_node(std::move(node.key));
  message.set_score(node.score);
  return message;
}

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_GRAPHS_GRAPH_MESSAGES_H_
