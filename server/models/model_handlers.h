#ifndef SNAPGRAPH_SERVER_MODELS_MODEL_HANDLERS_H_
#define SNAPGRAPH_SERVER_MODELS_MODEL_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Work> TrainModel(Engine& engine, const v1::TrainModelRequest& request,
                                v1::Job& reply);
Work PublishModel(Engine& engine, const v1::PublishModelRequest& request, v1::Model& reply);
absl::Status GetModel(Engine& engine, const v1::GetModelRequest& request, v1::Model& reply);
absl::Status ListModels(Engine& engine, const v1::ListModelsRequest& request,
                        v1::ListModelsResponse& reply);
Work DropModel(Engine& engine, const v1::DropModelRequest& request, v1::Model& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_MODELS_MODEL_HANDLERS_H_
