#include <memory>
#include <optional>
#include <utility>

#include "server/api/handlers.h"
#include "server/api/messages.h"
#include "server/features/features.h"
#include "server/models/trainers.h"

namespace snapgraph::handlers {
namespace {

using Planner = std::function<absl::StatusOr<Training::Method>(const Training&)>;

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

absl::StatusOr<Planner> ConvertMethod(const v1::TrainOptions& message) {
  switch (message.method()) {
    case v1::TRAIN_METHOD_VERSE:
    case v1::TRAIN_METHOD_FVERSE:
      return ConvertVerse(message);
    case v1::TRAIN_METHOD_FREDE:
      return ConvertFrede(message);
    case v1::TRAIN_METHOD_DMON:
      return ConvertDmon(message);
    default:
      return InvalidArgument("name a method to train: verse, fverse, frede or dmon");
  }
}

void Fill(const FeatureImport::Result& result, v1::ImportFeaturesResponse& reply) {
  reply.set_nodes(result.nodes);
  reply.set_nodes_without(result.nodes_without);
  reply.set_features(result.counts.indices);
  reply.set_values(result.counts.values);
  reply.set_unknown(result.unknown);
  reply.set_first_unknown(result.first_unknown);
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

Consumer<v1::ImportFeaturesRequest> ImportFeatures(Engine& engine,
                                                   v1::ImportFeaturesResponse& reply) {
  return [&engine, &reply, held = std::make_shared<std::optional<FeatureImport>>()](
             const Cancellation& cancellation,
             const v1::ImportFeaturesRequest* request) -> absl::StatusOr<Progress> {
    std::optional<FeatureImport>& import = *held;
    if (request != nullptr && !import && request->has_graph()) {
      SG_ASSIGN_OR_RETURN(import, FeatureImport::Begin(engine, request->graph()));
      return Progress::kMore;
    }
    if (request != nullptr && import && request->has_rows()) {
      std::vector<FeatureImport::NodeRow> rows;
      for (const auto& row : request->rows().rows())
        rows.push_back({row.node(), AsSpan(row.indices()), AsSpan(row.values())});
      SG_RETURN_IF_ERROR(import->Add(rows));
      return Progress::kMore;
    }
    if (request == nullptr || !import || !request->has_commit())
      return InvalidArgument(
          "features are a graph's name, then batches of rows, and then a commit; nothing was "
          "changed");
    SG_ASSIGN_OR_RETURN(const FeatureImport::Result result, import->Commit(cancellation));
    Fill(result, reply);
    return Progress::kDone;
  };
}

Work DropFeatures(Engine& engine, const v1::DropFeaturesRequest& request,
                  v1::DropFeaturesResponse& reply) {
  return [&engine, &request, &reply](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const auto old,
                        engine.store().columns().Drop(request.graph(), kFeatureColumn));
    reply.set_dropped(old != nullptr);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::handlers
