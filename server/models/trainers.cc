#include "server/models/trainers.h"

#include <utility>

#include "server/features/features.h"

namespace snapgraph {

absl::StatusOr<Training::Method> PlanVerse(const Training& training, const VerseOptions& options) {
  SG_RETURN_IF_ERROR(options.Validate());
  const GraphRecord& record = training.graph();
  if (options.full && record.nodes > kMaxFullVerseNodes) {
    return Error(
        absl::StatusCode::kResourceExhausted,
        "fVERSE takes quadratic time, and so at most %d nodes; this graph has %d, so use VERSE",
        kMaxFullVerseNodes, record.nodes);
  }
  constexpr std::array kSimilarities = {"pagerank", "adjacency", "simrank"};
  ModelInfo info{
      .method = options.full ? "fverse" : "verse",
      .parameters = {{"similarity", kSimilarities[static_cast<size_t>(options.similarity)]},
                     {"order", ParameterText(options.order)},
                     {"samples", ParameterText(options.samples)},
                     {"rate", ParameterText(options.Rate())},
                     {"seed", ParameterText(options.seed)}}};
  if (options.similarity != Similarity::kAdjacency)
    info.parameters["alpha"] = ParameterText(options.alpha);
  info.parameters[options.full ? "epochs" : "negatives"] =
      ParameterText(options.full ? options.epochs : options.negatives);

  const bool reads_both = record.directed && options.similarity == Similarity::kSimRank;
  auto run = [options, info, reads_both](Training& own,
                                         const WorkContext& context) -> absl::StatusOr<ModelInfo> {
    SG_ASSIGN_OR_RETURN(const CsrGraph out, own.ReadGraph(Direction::kOut, context));
    CsrGraph in;
    if (reads_both) {
      SG_ASSIGN_OR_RETURN(in, own.ReadGraph(Direction::kIn, context));
    }
    SG_ASSIGN_OR_RETURN(const std::vector<std::string> keys, own.TakeKeys(context.cancellation));
    SG_ASSIGN_OR_RETURN(const NodeVectors vectors,
                        TrainVerse({out, reads_both ? in : out}, options, context));
    return own.Publish(info, keys, vectors, nullptr, context.cancellation);
  };
  return Training::Method{VerseMemory(record.nodes, training.arcs(), options) +
                              (reads_both ? training.graph_bytes() : 0),
                          std::move(run)};
}

absl::StatusOr<Training::Method> PlanDmon(const Training& training, const DmonOptions& options) {
  SG_RETURN_IF_ERROR(options.Validate());
  Engine& engine = training.engine();
  SG_ASSIGN_OR_RETURN(std::optional<FeatureView> pinned,
                      FeatureView::Pin(engine.store(), training.graph().name));
  const auto [values, indices] = pinned->counts();
  auto run = [options, view = std::move(pinned)](
                 Training& own, const WorkContext& context) mutable -> absl::StatusOr<ModelInfo> {
    SG_ASSIGN_OR_RETURN(const CsrGraph graph, own.ReadGraph(std::nullopt, context));
    SG_ASSIGN_OR_RETURN(const std::vector<std::string> keys, own.TakeKeys(context.cancellation));
    SG_ASSIGN_OR_RETURN(std::vector<Feature> features, view->Read(keys, context.cancellation));
    view.reset();
    SG_ASSIGN_OR_RETURN(const Dmon dmon, TrainDmon(graph, std::move(features), options, context));
    const ModelInfo info{
        .method = "dmon",
        .parameters = {{"epochs", ParameterText(options.epochs)},
                       {"rate", ParameterText(options.rate)},
                       {"dropout", ParameterText(options.dropout)},
                       {"resolution", ParameterText(options.resolution)},
                       {"collapse", ParameterText(options.collapse)},
                       {"seed", ParameterText(options.seed)}},
        .metrics = {{"modularity", dmon.quality.modularity},
                    {"conductance", dmon.quality.conductance},
                    {"clusters_used", static_cast<double>(dmon.quality.clusters)}}};
    return own.Publish(info, keys, dmon.hidden, &dmon.assignments, context.cancellation);
  };
  return Training::Method{DmonMemory(training.graph().nodes, training.arcs(), values, indices,
                                     options, engine.heavy().threads()),
                          std::move(run)};
}

}  // namespace snapgraph
