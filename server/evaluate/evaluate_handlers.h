#ifndef SNAPGRAPH_SERVER_EVALUATE_EVALUATE_HANDLERS_H_
#define SNAPGRAPH_SERVER_EVALUATE_EVALUATE_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/evaluate.pb.h"
#include "snapgraph/v1/jobs.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Work> Evaluate(Engine& engine, const v1::EvaluateRequest& request, v1::Job& reply);
absl::StatusOr<Work> Tune(Engine& engine, const v1::TuneRequest& request, v1::Job& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_EVALUATE_EVALUATE_HANDLERS_H_
