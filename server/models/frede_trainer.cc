#include <algorithm>
#include <chrono>
#include <limits>
#include <numeric>
#include <utility>

#include "base/text.h"
#include "server/models/trainers.h"
#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

// The stored state is the squared norm, the bound, the singular values and each shard's rows.
ModelInfo DescribeFrede(const FredeRequest& request, const FredeState& state,
                        const NodeVectors& vectors) {
  double zeroes = 0;
  for (size_t node = 0; node < vectors.nodes(); ++node) zeroes += IsZero(vectors[node]) ? 1 : 0;
  ModelInfo info{
      .method = "frede",
      .parameters = {{"alpha", ParameterText(request.options.alpha)},
                     {"seed", ParameterText(request.options.seed)},
                     {"shards", ParameterText(request.options.shards)}},
      .metrics = {{"rows", std::reduce(state.rows_done.begin(), state.rows_done.end(), 0.0)},
                  {"zero_vectors", zeroes},
                  {"error_bound", state.error_bound},
                  {"relative_error_bound",
                   state.squared_norm > 0 ? state.error_bound / state.squared_norm : 0}},
      .state = {state.squared_norm, state.error_bound}};
  if (request.goal.shard) info.parameters["shard"] = ParameterText(*request.goal.shard);
  info.state.insert(info.state.end(), state.singular_values.begin(), state.singular_values.end());
  info.state.insert(info.state.end(), state.rows_done.begin(), state.rows_done.end());
  return info;
}

template <class Number>
std::optional<Number> ParameterOf(const ModelInfo& info, const std::string& name) {
  const auto found = info.parameters.find(name);
  if (found == info.parameters.end()) return std::nullopt;
  Number number{};
  std::from_chars(found->second.data(), found->second.data() + found->second.size(), number);
  return number;
}

absl::StatusOr<FredeOptions> OptionsOfModel(const ModelInfo& info) {
  if (info.method != "frede") {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "the model %s is of %s; only FREDE's can be resumed or merged", Quoted(info.name),
                 info.method);
  }
  const FredeOptions options{static_cast<int64_t>(info.dim),
                             ParameterOf<double>(info, "alpha").value_or(0),
                             ParameterOf<uint64_t>(info, "seed").value_or(0),
                             ParameterOf<int64_t>(info, "shards").value_or(0)};
  if (!options.Validate().ok() || info.state.size() != 2 + info.dim + options.shards)
    return Damaged("a FREDE model's record does not decode");
  return options;
}

absl::StatusOr<Frede> RestoreFrede(const ModelView& model, const FredeOptions& options,
                                   std::span<const std::string> keys) {
  NodeVectors vectors(keys.size(), options.dim);
  SG_RETURN_IF_ERROR(model.Get(std::vector<std::string_view>(keys.begin(), keys.end()),
                               [&](size_t node, std::span<const float> row) {
                                 std::ranges::copy(row, vectors[node].begin());
                               }));
  const std::vector<double>& state = model.info().state;
  const auto rows = state.begin() + 2 + options.dim;
  return Frede(vectors, options,
               {{rows, state.end()}, {state.begin() + 2, rows}, state[0], state[1]});
}

absl::StatusOr<ModelInfo> MergeFrede(Training& training, const FredeRequest& request,
                                     std::vector<ModelView> parts, const WorkContext& context) {
  std::vector<std::string> keys;
  SG_RETURN_IF_ERROR(parts[0].Scan([&](std::string_view key, std::span<const float>) {
    keys.emplace_back(key);
    return context.cancellation.Check();
  }));
  SG_ASSIGN_OR_RETURN(Frede merged, RestoreFrede(parts[0], request.options, keys));
  for (size_t i = 1; i < parts.size(); ++i) {
    SG_RETURN_IF_ERROR(context.Reach(static_cast<double>(i) / static_cast<double>(parts.size())));
    SG_ASSIGN_OR_RETURN(const Frede other, RestoreFrede(parts[i], request.options, keys));
    SG_RETURN_IF_ERROR(merged.Merge(other, context));
  }
  const NodeVectors vectors = merged.Vectors();
  ModelInfo info = DescribeFrede(request, merged.state(), vectors);
  info.revision = parts[0].info().revision;
  return training.Publish(std::move(info), keys, vectors, nullptr, context);
}

absl::StatusOr<ModelInfo> RunFrede(Training& training, const FredeRequest& request,
                                   std::vector<ModelView> earlier, const WorkContext& context) {
  using Clock = std::chrono::steady_clock;
  const auto inbox =
      training.engine().publish_requests().Open(training.graph().name, training.model());
  SG_ASSIGN_OR_RETURN(const CsrGraph graph, training.ReadGraph(Direction::kOut, context));
  SG_ASSIGN_OR_RETURN(const std::vector<std::string> keys, training.TakeKeys(context.cancellation));
  SG_ASSIGN_OR_RETURN(Frede frede, earlier.empty()
                                       ? Frede(keys.size(), request.options)
                                       : RestoreFrede(earlier[0], request.options, keys));
  earlier.clear();
  const auto publish = [&](bool is_final) {
    const NodeVectors vectors = frede.Vectors();
    ModelInfo info = DescribeFrede(request, frede.state(), vectors);
    return is_final ? training.Publish(std::move(info), keys, vectors, nullptr, context)
                    : training.PublishEarly(std::move(info), keys, vectors, context);
  };
  Clock::time_point published = Clock::now();
  SG_RETURN_IF_ERROR(frede.Train(graph, request.goal, context, [&]() -> absl::Status {
    const uint64_t asked = inbox->asked;
    const double seconds = std::chrono::duration<double>(Clock::now() - published).count();
    const bool is_due = request.checkpoint_seconds && seconds >= *request.checkpoint_seconds;
    if (asked == inbox->answered && !is_due) return absl::OkStatus();
    SG_RETURN_IF_ERROR(publish(/*is_final=*/false).status());
    published = Clock::now();
    inbox->answered = asked;
    return absl::OkStatus();
  }));
  SG_ASSIGN_OR_RETURN(ModelInfo info, publish(/*is_final=*/true));
  inbox->answered = std::numeric_limits<uint64_t>::max();
  return info;
}

}  // namespace

absl::StatusOr<Training::Method> PlanFrede(const Training& training, FredeRequest request) {
  Engine& engine = training.engine();
  const GraphRecord& graph = training.graph();
  if (!request.merge.empty())
    SG_RETURN_IF_ERROR(CheckRange("the number of models to merge", request.merge.size(), 2, 64));
  std::vector<ModelView> parts;
  uint64_t nodes = graph.nodes;
  for (const std::string& name : request.resume ? std::vector{training.model()} : request.merge) {
    SG_ASSIGN_OR_RETURN(ModelView part, ModelView::Pin(engine.store(), graph.name, name));
    SG_ASSIGN_OR_RETURN(const FredeOptions options, OptionsOfModel(part.info()));
    if (!parts.empty() &&
        (options != request.options || part.info().revision != parts[0].info().revision)) {
      return Error(absl::StatusCode::kFailedPrecondition,
                   "the models %s and %s differ in their revision, dim, alpha, seed or shards; "
                   "train all parts alike",
                   Quoted(parts[0].info().name), Quoted(name));
    }
    request.options = options;
    nodes = std::max(nodes, part.info().nodes);
    parts.push_back(std::move(part));
  }
  if (request.resume) {
    const ModelInfo& info = parts[0].info();
    if (info.revision != graph.structure_revision) {
      return Error(absl::StatusCode::kFailedPrecondition,
                   "the model %s is of revision %d, and the graph has changed since; train it anew",
                   Quoted(info.name), info.revision);
    }
    if (!request.goal.shard) request.goal.shard = ParameterOf<int64_t>(info, "shard");
  }
  SG_RETURN_IF_ERROR(request.options.Validate());
  SG_RETURN_IF_ERROR(request.goal.Validate(request.options));
  SG_RETURN_IF_ERROR(
      CheckRange("checkpoint_seconds", request.checkpoint_seconds.value_or(0), 0, 1e9));
  const uint64_t memory =
      FredeMemory(nodes, training.arcs(), request.options, engine.heavy().threads());
  return Training::Method{
      memory,
      [request, models = std::move(parts)](Training& own, const WorkContext& context) mutable {
        return (request.merge.empty() ? RunFrede : MergeFrede)(own, request, std::move(models),
                                                               context);
      },
      static_cast<uint64_t>(request.options.dim)};
}

}  // namespace snapgraph
