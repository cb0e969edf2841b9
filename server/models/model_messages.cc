#include "server/models/model_messages.h"

#include <array>

#include "server/api/messages.h"
#include "server/models/trainers.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<Planner> ConvertVerse(const v1::TrainOptions& message) {
  VerseOptions options{.full = message.method() == v1::TRAIN_METHOD_FVERSE,
                       .seed = message.seed(),
                       .one_thread = message.one_thread()};
  SG_RETURN_IF_ERROR(options.full
                         ? CheckOnly(message,
                                     {"method", "dim", "seed", "alpha", "rate", "similarity",
                                      "order", "samples", "epochs"},
                                     "fVERSE")
                         : CheckOnly(message,
                                     {"method", "dim", "seed", "alpha", "rate", "similarity",
                                      "order", "samples", "negatives", "one_thread"},
                                     "VERSE"));
  SG_ASSIGN_OR_RETURN(options.similarity,
                      ConvertEnum("similarity", message.similarity(),
                                  std::array{Similarity::kPageRank, Similarity::kPageRank,
                                             Similarity::kAdjacency, Similarity::kSimRank}));
  if (message.has_dim()) options.dim = message.dim();
  if (message.has_alpha()) options.alpha = message.alpha();
  if (message.has_rate()) options.rate = message.rate();
  if (message.has_order()) options.order = message.order();
  if (message.has_samples()) options.samples = message.samples();
  if (message.has_negatives()) options.negatives = message.negatives();
  if (message.has_epochs()) options.epochs = message.epochs();
  return [options](const Training& training) { return PlanVerse(training, options); };
}

absl::StatusOr<Planner> ConvertFrede(const v1::TrainOptions& message) {
  if (!message.merge().empty()) {
    SG_RETURN_IF_ERROR(CheckOnly(message, {"method", "merge"}, "a merge"));
  } else if (message.resume()) {
    SG_RETURN_IF_ERROR(CheckOnly(message,
                                 {"method", "resume", "rows", "shard", "checkpoint_seconds"},
                                 "a resumed training keeps its settings, and"));
  } else {
    SG_RETURN_IF_ERROR(CheckOnly(
        message,
        {"method", "dim", "seed", "alpha", "shards", "rows", "shard", "checkpoint_seconds"},
        "FREDE"));
  }
  FredeRequest request{.options = {.seed = message.seed()},
                       .resume = message.resume(),
                       .merge = {message.merge().begin(), message.merge().end()}};
  if (message.has_dim()) request.options.dim = message.dim();
  if (message.has_alpha()) request.options.alpha = message.alpha();
  if (message.has_shards()) request.options.shards = message.shards();
  if (message.has_rows()) request.goal.rows = message.rows();
  if (message.has_shard()) request.goal.shard = message.shard();
  if (message.has_checkpoint_seconds()) request.checkpoint_seconds = message.checkpoint_seconds();
  return [request](const Training& training) { return PlanFrede(training, request); };
}

absl::StatusOr<Planner> ConvertDmon(const v1::TrainOptions& message) {
  SG_RETURN_IF_ERROR(CheckOnly(
      message,
      {"method", "dim", "seed", "rate", "epochs", "clusters", "dropout", "resolution", "collapse"},
      "DMoN"));
  DmonOptions options{.seed = message.seed()};
  if (message.has_dim()) options.dim = message.dim();
  if (message.has_rate()) options.rate = message.rate();
  if (message.has_epochs()) options.epochs = message.epochs();
  if (message.has_clusters()) options.clusters = message.clusters();
  if (message.has_dropout()) options.dropout = message.dropout();
  if (message.has_resolution()) options.resolution = message.resolution();
  if (message.has_collapse()) options.collapse = message.collapse();
  return [options](const Training& training) { return PlanDmon(training, options); };
}

absl::StatusOr<Planner> ConvertLeiden(const v1::TrainOptions& message) {
  SG_RETURN_IF_ERROR(CheckOnly(message, {"method", "seed", "resolution"}, "Leiden"));
  LeidenOptions options{.seed = message.seed()};
  if (message.has_resolution()) options.resolution = message.resolution();
  return [options](const Training& training) { return PlanLeiden(training, options); };
}

}  // namespace

absl::StatusOr<Planner> ConvertMethod(const v1::TrainOptions& message) {
  switch (message.method()) {
    case v1::TRAIN_METHOD_VERSE:
    case v1::TRAIN_METHOD_FVERSE:
      return ConvertVerse(message);
    case v1::TRAIN_METHOD_FREDE:
      return ConvertFrede(message);
    case v1::TRAIN_METHOD_DMON:
      return ConvertDmon(message);
    case v1::TRAIN_METHOD_LEIDEN:
      return ConvertLeiden(message);
    case v1::TRAIN_METHOD_INDEX:
      SG_RETURN_IF_ERROR(CheckOnly(message, {"method", "one_thread"}, "an index"));
      return PlanIndex;
    default:
      return InvalidArgument("name a method to train: verse, fverse, frede, dmon or leiden");
  }
}

void FillModel(std::string_view graph, const ModelInfo& info, v1::Model& model) {
  model.mutable_graph()->assign(graph);
  model.set_name(info.name);
  model.set_method(info.method);
  model.set_revision(info.revision);
  model.set_nodes(info.nodes);
  model.set_dim(info.dim);
  model.set_clusters(info.clusters);
  model.set_indexed(info.index_places > 0);
  model.mutable_parameters()->insert(info.parameters.begin(), info.parameters.end());
  model.mutable_metrics()->insert(info.metrics.begin(), info.metrics.end());
  FillTime(info.time, *model.mutable_create_time());
}

}  // namespace snapgraph::handlers
