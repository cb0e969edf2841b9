// Models and their training options, to and from messages.

#ifndef SNAPGRAPH_SERVER_MODELS_MODEL_MESSAGES_H_
#define SNAPGRAPH_SERVER_MODELS_MODEL_MESSAGES_H_

#include <functional>
#include <string_view>

#include "server/models/models.h"
#include "server/models/training.h"
#include "snapgraph/v1/models.pb.h"

namespace snapgraph::handlers {

// Checks a method's options against the graph, and estimates its memory.
using Planner = std::function<absl::StatusOr<Training::Method>(const Training&)>;

absl::StatusOr<Planner> ConvertMethod(const v1::TrainOptions& message);

void FillModel(std::string_view graph, const ModelInfo& info, v1::Model& model);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_MODELS_MODEL_MESSAGES_H_
