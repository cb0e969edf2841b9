#include "server/evaluate/evaluate_handlers.h"

#include <array>
#include <memory>
#include <utility>

#include "server/api/messages.h"
#include "server/evaluate/tuning.h"
#include "server/jobs/job_handlers.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<EvaluationOptions> ConvertEvaluation(const v1::EvaluationOptions& message) {
  EvaluationOptions options{.kind = message.kind(),
                            .settings = {message.settings().begin(), message.settings().end()}};
  SG_ASSIGN_OR_RETURN(options.by_time,
                      ConvertEnum("split", message.split(), std::array{false, false, true}));
  if (message.has_top()) options.top = message.top();
  if (message.has_after()) options.after = ToMilliseconds(message.after());
  if (message.has_horizon()) options.horizon = ToMilliseconds(message.horizon());
  if (message.has_users()) options.users = message.users();
  return options;
}

void FillQuality(const Quality& quality, v1::Quality& message) {
  message.set_method(quality.method);
  for (const auto& [estimate, field] : {std::pair(quality.hit_rate, message.mutable_hit_rate()),
                                        std::pair(quality.recall, message.mutable_recall()),
                                        std::pair(quality.ndcg, message.mutable_ndcg()),
                                        std::pair(quality.mrr, message.mutable_mrr())}) {
    field->set_value(estimate.value);
    field->set_margin(estimate.margin);
  }
  message.set_coverage(quality.coverage);
  message.set_lists(quality.lists);
  message.set_top(quality.top);
}

// `run` gets the experiment once it is loaded.
template <class Result, class Request, class Run>
absl::StatusOr<Plan<Result>> PlanExperiment(Engine& engine, const Request& request, Run run) {
  SG_ASSIGN_OR_RETURN(EvaluationOptions options, ConvertEvaluation(request.options()));
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<Experiment> experiment,
                      Experiment::Prepare(engine.store(), request.graph(), std::move(options)));
  SG_RETURN_IF_ERROR(engine.work_memory().CheckFits(experiment->memory()));
  return Plan<Result>{{.graph = request.graph(),
                       .revision = experiment->graph().revision,
                       .memory = experiment->memory()},
                      [&engine, experiment, run](IfBusy if_busy, const WorkContext& context,
                                                 Result& result) -> absl::Status {
                        SG_ASSIGN_OR_RETURN(const MemoryBudget::Lease lease,
                                            engine.work_memory().Take(experiment->memory(), if_busy,
                                                                      context.cancellation));
                        SG_RETURN_IF_ERROR(experiment->Load(context.cancellation));
                        return run(*experiment, context, result);
                      }};
}

}  // namespace

absl::StatusOr<Work> Evaluate(Engine& engine, const v1::EvaluateRequest& request, v1::Job& reply) {
  const auto run = [](const Experiment& experiment, const WorkContext& context,
                      v1::Evaluation& result) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::vector<Quality> methods, experiment.Evaluate(context));
    for (const Quality& quality : methods) FillQuality(quality, *result.add_methods());
    return absl::OkStatus();
  };
  return AsJob(engine, kEvaluationJob, PlanExperiment<v1::Evaluation>(engine, request, run),
               &v1::JobResult::mutable_evaluate, reply);
}

absl::StatusOr<Work> Tune(Engine& engine, const v1::TuneRequest& request, v1::Job& reply) {
  const auto run = [&engine, save = request.save()](const Experiment& experiment,
                                                    const WorkContext& context,
                                                    v1::Tuning& result) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const Tuning tuning, snapgraph::Tune(experiment, context));
    result.mutable_settings()->insert(tuning.settings.begin(), tuning.settings.end());
    if (tuning.half_life) FillDuration(*tuning.half_life, *result.mutable_half_life());
    FillQuality(tuning.before, *result.mutable_before());
    FillQuality(tuning.after, *result.mutable_after());
    result.set_saved(save);
    return save ? SaveTuning(engine.store(), experiment.graph(), tuning) : absl::OkStatus();
  };
  return AsJob(engine, kTuningJob, PlanExperiment<v1::Tuning>(engine, request, run),
               &v1::JobResult::mutable_tune, reply);
}

}  // namespace snapgraph::handlers
