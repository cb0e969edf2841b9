#include "server/writes/write_handlers.h"

#include <utility>

#include "proto/attributes.h"
#include "proto/times.h"
#include "server/writes/writes.h"

namespace snapgraph::handlers {
namespace {

using Type = Mutation::Type;

Mutation Convert(Type type, const v1::Mutation::Edge& edge) {
  return {type,
          edge.source(),
          edge.target(),
          edge.has_weight() ? edge.weight() : 1,
          edge.has_time() ? std::optional(ToMilliseconds(edge.time())) : std::nullopt,
          edge.event()};
}

Mutation Convert(Type type, const v1::NodeAttributes& node) {
  return {.type = type,
          .node = node.node(),
          .attributes = std::make_shared<const Attributes>(ToAttributes(node.fields()))};
}

absl::StatusOr<Mutation> Convert(const v1::Mutation& message) {
  switch (message.change_case()) {
    case v1::Mutation::kSetEdge:
      return Convert(Type::kSetEdge, message.set_edge());
    case v1::Mutation::kAddToEdge:
      return Convert(Type::kAddToEdge, message.add_to_edge());
    case v1::Mutation::kRemoveEdge:
      return Convert(Type::kRemoveEdge, message.remove_edge());
    case v1::Mutation::kAddNode:
      return Mutation{Type::kAddNode, message.add_node()};
    case v1::Mutation::kRemoveNode:
      return Mutation{Type::kRemoveNode, message.remove_node()};
    case v1::Mutation::kHideNode:
      return Mutation{Type::kHideNode, message.hide_node()};
    case v1::Mutation::kUnhideNode:
      return Mutation{Type::kUnhideNode, message.unhide_node()};
    case v1::Mutation::kSetAttributes:
      return Convert(Type::kSetAttributes, message.set_attributes());
    case v1::Mutation::kAddTags:
      return Convert(Type::kAddTags, message.add_tags());
    case v1::Mutation::kRemoveTags:
      return Convert(Type::kRemoveTags, message.remove_tags());
    case v1::Mutation::CHANGE_NOT_SET:
      break;
  }
  return InvalidArgument(
      "a mutation holds no change that this server knows; set one, such as set_edge");
}

void Fill(const Receipt& receipt, v1::WriteResponse& reply) {
  reply.set_revision(receipt.revision);
  reply.set_repeated(receipt.repeated);
  reply.set_nodes_added(receipt.nodes_added);
  reply.set_nodes_removed(receipt.nodes_removed);
  reply.set_nodes_changed(receipt.nodes_changed);
  reply.set_edges_added(receipt.edges_added);
  reply.set_edges_removed(receipt.edges_removed);
  reply.set_edges_changed(receipt.edges_changed);
}

}  // namespace

Starter<v1::WriteRequest, v1::WriteResponse> Write(Engine& engine, const Caller& caller) {
  return [&engine, caller](const v1::WriteRequest& request, v1::WriteResponse& reply,
                           const Cancellation& cancellation, Done done) -> absl::Status {
    Batch batch{.request_id = request.request_id(),
                .requires_kinds = !request.allow_keys_without_kind()};
    batch.mutations.reserve(request.mutations_size());
    for (const v1::Mutation& message : request.mutations()) {
      SG_ASSIGN_OR_RETURN(batch.mutations.emplace_back(), Convert(message));
    }
    return SubmitBatch(
        engine, request.graph(), caller.connection, std::move(batch), cancellation,
        [&engine, &reply, finish = std::move(done)](const absl::StatusOr<Receipt>& receipt) {
          if (receipt.ok()) Fill(*receipt, reply);
          if (engine.cluster() != nullptr) reply.set_position(engine.cluster()->position());
          finish(receipt.status());
        });
  };
}

}  // namespace snapgraph::handlers
