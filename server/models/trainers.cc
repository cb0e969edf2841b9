#include "server/models/trainers.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.h"
#include "server/features/features.h"

namespace snapgraph {
namespace {

std::map<std::string, double> MetricsOf(const ClusterQuality& quality) {
  return {{"modularity", quality.modularity},
          {"conductance", quality.conductance},
          {"clusters_used", static_cast<double>(quality.clusters)}};
}

}  // namespace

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
    return own.Publish(info, keys, vectors, nullptr, context);
  };
  return Training::Method{VerseMemory(record.nodes, training.arcs(), options) +
                              (reads_both ? training.graph_bytes() : 0),
                          std::move(run), static_cast<uint64_t>(options.dim)};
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
    const ModelInfo info{.method = "dmon",
                         .parameters = {{"epochs", ParameterText(options.epochs)},
                                        {"rate", ParameterText(options.rate)},
                                        {"dropout", ParameterText(options.dropout)},
                                        {"resolution", ParameterText(options.resolution)},
                                        {"collapse", ParameterText(options.collapse)},
                                        {"seed", ParameterText(options.seed)}},
                         .metrics = MetricsOf(dmon.quality)};
    return own.Publish(info, keys, dmon.hidden, &dmon.assignments, context);
  };
  return Training::Method{DmonMemory(training.graph().nodes, training.arcs(), values, indices,
                                     options, engine.heavy().threads()),
                          std::move(run), static_cast<uint64_t>(options.dim)};
}

absl::StatusOr<Training::Method> PlanLeiden(const Training& training,
                                            const LeidenOptions& options) {
  SG_RETURN_IF_ERROR(options.Validate());
  const absl::StatusOr<ModelView> earlier =
      ModelView::Pin(training.engine().store(), training.graph().name, training.model());
  if (earlier.ok() && earlier->info().dim > 0)
    return Error(absl::StatusCode::kAlreadyExists,
                 "the model %s has vectors, which a partition would replace; drop it, or give "
                 "another name",
                 Quoted(training.model()));
  auto run = [options](Training& own, const WorkContext& context) -> absl::StatusOr<ModelInfo> {
    SG_ASSIGN_OR_RETURN(const CsrGraph graph, own.ReadGraph(std::nullopt, context));
    SG_ASSIGN_OR_RETURN(const std::vector<std::string> keys, own.TakeKeys(context.cancellation));
    SG_ASSIGN_OR_RETURN(const std::vector<uint32_t> communities, Leiden(graph, options, context));
    const ClusterQuality quality = MeasureClusters(graph, communities);
    const ModelInfo info{.method = "leiden",
                         .clusters = quality.clusters,
                         .parameters = {{"resolution", ParameterText(options.resolution)},
                                        {"seed", ParameterText(options.seed)}},
                         .metrics = MetricsOf(quality)};
    return own.PublishPartition(info, keys, communities, context.cancellation);
  };
  return Training::Method{LeidenMemory(training.graph().nodes, training.arcs()), std::move(run)};
}

absl::StatusOr<Training::Method> PlanIndex(const Training& training) {
  const GraphRecord& graph = training.graph();
  SG_ASSIGN_OR_RETURN(const ModelView planned,
                      ModelView::Pin(training.engine().store(), graph.name, training.model()));
  SG_RETURN_IF_ERROR(planned.CheckHasVectors());
  const ModelInfo& info = planned.info();
  auto run = [info](Training& own, const WorkContext& context) -> absl::StatusOr<ModelInfo> {
    SG_ASSIGN_OR_RETURN(const ModelView model,
                        ModelView::Pin(own.engine().store(), own.graph().name, own.model()));
    if (model.info().id != info.id)
      return absl::AbortedError("the model was replaced while this job waited; run it again");
    own.RequireModel(info.id);
    SG_ASSIGN_OR_RETURN(const std::vector<std::string> nodes, own.TakeKeys(context.cancellation));
    std::vector<std::string> keys;
    NodeVectors vectors(nodes.size(), info.dim);
    NodeVectors assignments(nodes.size(), info.clusters);
    constexpr size_t kRun = 4096;
    for (size_t first = 0; first < nodes.size(); first += kRun) {
      SG_RETURN_IF_ERROR(context.cancellation.Check());
      const auto run_of_nodes =
          std::span(nodes).subspan(first, std::min(kRun, nodes.size() - first));
      SG_RETURN_IF_ERROR(
          model.Get(std::vector<std::string_view>(run_of_nodes.begin(), run_of_nodes.end()),
                    [&](size_t i, std::span<const float> row) {
                      std::ranges::copy(row.first(info.dim), vectors[keys.size()].begin());
                      std::ranges::copy(row.subspan(info.dim), assignments[keys.size()].begin());
                      keys.push_back(run_of_nodes[i]);
                    }));
    }
    return own.Publish(info, keys, vectors, &assignments, context);
  };
  return Training::Method{
      graph.nodes *
          (4 * (NodeVectors::StrideFor(info.dim) + NodeVectors::StrideFor(info.clusters)) + 64),
      std::move(run), info.dim};
}

}  // namespace snapgraph
