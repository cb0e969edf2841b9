#include "server/models/model_handlers.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/api/messages.h"
#include "server/attributes/attribute_handlers.h"
#include "server/graphs/graph_messages.h"
#include "server/graphs/node_lookup.h"
#include "server/jobs/job_handlers.h"
#include "server/models/model_messages.h"
#include "server/models/nearest_nodes.h"
#include "server/runtime/query_memory.h"

namespace snapgraph::handlers {
namespace {

absl::Status FillCurrentModel(Engine& engine, const std::string& graph, const std::string& name,
                              v1::Model& reply) {
  SG_ASSIGN_OR_RETURN(const ModelView model, ModelView::Pin(engine.store(), graph, name));
  FillModel(graph, model.info(), reply);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Work> TrainModel(Engine& engine, const v1::TrainModelRequest& request,
                                v1::Job& reply) {
  SG_ASSIGN_OR_RETURN(Planner planner, ConvertMethod(request.options()));
  return
      [&engine, &request, &reply, plan = std::move(planner)](const Cancellation&) -> absl::Status {
        SG_ASSIGN_OR_RETURN(std::shared_ptr<Training> training,
                            Training::Begin(engine, request.graph(), request.model()));
        SG_ASSIGN_OR_RETURN(Training::Method method, plan(*training));
        const auto encode = [graph = request.graph()](const ModelInfo& info) {
          v1::JobResult result;
          FillModel(graph, info, *result.mutable_train_model());
          return result.SerializeAsString();
        };
        return FillJob(
            Training::Start(std::move(training), {.kind = kTrainingJob}, std::move(method), encode),
            reply);
      };
}

Work PublishModel(Engine& engine, const v1::PublishModelRequest& request, v1::Model& reply) {
  return [&engine, &request, &reply](const Cancellation& cancellation) {
    SG_RETURN_IF_ERROR(
        engine.cluster() != nullptr
            ? engine.cluster()->PublishModel(request.graph(), request.model(), cancellation)
            : engine.publish_requests().Ask(request.graph(), request.model(), cancellation));
    return FillCurrentModel(engine, request.graph(), request.model(), reply);
  };
}

absl::Status GetModel(Engine& engine, const v1::GetModelRequest& request, v1::Model& reply) {
  return FillCurrentModel(engine, request.graph(), request.model(), reply);
}

absl::Status ListModels(Engine& engine, const v1::ListModelsRequest& request,
                        v1::ListModelsResponse& reply) {
  SG_ASSIGN_OR_RETURN(const std::vector<ModelInfo> models,
                      snapgraph::ListModels(engine.store(), request.graph()));
  for (const ModelInfo& info : models) FillModel(request.graph(), info, *reply.add_models());
  return absl::OkStatus();
}

Work DropModel(Engine& engine, const v1::DropModelRequest& request, v1::Model& reply) {
  return [&engine, &request, &reply](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const ModelInfo info,
                        snapgraph::DropModel(engine.store(), request.graph(), request.model()));
    FillModel(request.graph(), info, reply);
    return absl::OkStatus();
  };
}

absl::StatusOr<Producer<v1::FindNearestNodesResponse>> FindNearestNodes(
    Engine& engine, const v1::FindNearestNodesRequest& request) {
  const int64_t top = request.has_top() ? request.top() : 10;
  SG_RETURN_IF_ERROR(CheckRange("top", top, 1, 500));
  SG_RETURN_IF_ERROR(CheckRange("the number of nodes", request.nodes_size(), 0, 1000));
  std::vector<std::string_view> keys = ConvertKeys(request.nodes());
  SG_RETURN_IF_ERROR(CheckKeyLengths(keys));
  SG_ASSIGN_OR_RETURN(ModelView pinned,
                      ModelView::Pin(engine.store(), request.graph(), request.model()));
  SG_ASSIGN_OR_RETURN(NodeFilter bound,
                      NodeFilter::For(*pinned.snapshot(), ConvertFilter(request)));
  return [model = std::move(pinned), keys = std::move(keys), top, filter = std::move(bound),
          memory = std::make_shared<MemoryReservation>(&engine.answer_memory(), kSmallAnswerBytes),
          answers = std::vector<NearestNodes>(), next = size_t{0}](
             const Cancellation& cancellation,
             v1::FindNearestNodesResponse& reply) mutable -> absl::StatusOr<Progress> {
    if (next == 0) {
      SG_ASSIGN_OR_RETURN(
          answers, snapgraph::FindNearestNodes(model, keys, top, filter, *memory, cancellation));
    }
    reply.set_revision(model.graph().revision);
    for (size_t bytes = 0; next < keys.size() && bytes < kMessageBytes; ++next) {
      v1::FindNearestNodesResponse::Answer& answer = *reply.add_answers();
      answer.mutable_node()->assign(keys[next]);
      answer.set_found(answers[next].found);
      answer.set_newer_than_model(answers[next].newer_than_model);
      for (NamedNode& node : answers[next].best) FillScored(node, *answer.mutable_results());
      bytes += answer.ByteSizeLong();
    }
    return next < keys.size() ? Progress::kMore : Progress::kDone;
  };
}

}  // namespace snapgraph::handlers
