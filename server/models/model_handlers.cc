#include "server/models/model_handlers.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/api/messages.h"
#include "server/graphs/graph_messages.h"
#include "server/jobs/job_handlers.h"
#include "server/models/model_messages.h"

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
        std::optional<bool> index;
        if (request.has_index()) index = request.index();
        if (request.options().method() == v1::TRAIN_METHOD_INDEX && !index) index = true;
        training->SetIndexing(index, request.options().one_thread());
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

}  // namespace snapgraph::handlers
