#include "server/signatures/signature_handlers.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/events.h"
#include "server/api/messages.h"
#include "server/signatures/descriptors.h"
#include "server/signatures/inline_data.h"
#include "server/signatures/parts.h"
#include "server/signatures/signature_messages.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<SignatureQuery> Prepare(Engine& engine, const SignatureQuery::Source& source,
                                       const v1::SignatureOptions& message) {
  SG_ASSIGN_OR_RETURN(const SignatureOptions options, ConvertOptions(message));
  return SignatureQuery::Prepare(engine, source, options);
}

JobRecord JobFor(const SignatureQuery& query) {
  return {.graph = query.graph(), .revision = query.revision(), .memory = query.memory()};
}

absl::StatusOr<PointCloud> Begin(Engine& engine, const v1::DescribePointsRequest::Header& header) {
  ImdOptions options{.resamples = !header.no_resampling()};
  if (header.has_neighbors()) options.neighbors = header.neighbors();
  SG_ASSIGN_OR_RETURN(options.search,
                      ConvertEnum("search", header.search(),
                                  std::array{NeighborSearch::kAuto, NeighborSearch::kExact,
                                             NeighborSearch::kApproximate}));
  SG_ASSIGN_OR_RETURN(options.signature, ConvertOptions(header.options()));
  return PointCloud::Begin(engine, header.points(), header.dim(), options);
}

// It takes the signatures out of `series`.
absl::Status FillSeries(std::span<DatedSignature> series, Metric metric,
                        Repeated<v1::DriftStep>& messages) {
  std::vector<Signature> signatures;
  signatures.reserve(series.size());
  for (DatedSignature& dated : series) signatures.push_back(std::move(dated.signature));
  SG_ASSIGN_OR_RETURN(const std::vector<DriftStep> steps, DriftSeries(signatures, metric));
  for (size_t i = 0; i < steps.size(); ++i) {
    v1::DriftStep& message = *messages.Add();
    FillStep(steps[i], message);
    message.set_revision(series[i + 1].revision);
    const int64_t time = series[i + 1].time;
    if (time > 0 && time <= Now() + kDay) FillTime(time, *message.mutable_create_time());
  }
  return absl::OkStatus();
}

// describe(first, count, cancellation) answers the next run, or the start of it.
template <class Describe>
Producer<v1::Signatures> StreamSignatures(Engine& engine, const SignatureOptions& options,
                                          size_t total, Describe describe, uint64_t revision = 0) {
  const size_t run = std::min(kMessageBytes / (2 * sizeof(double) * options.value_count() + 64),
                              128 * engine.heavy().threads());
  return [times = options.times, total, describe = std::move(describe), revision, run,
          next = size_t{0}](const Cancellation& cancellation,
                            v1::Signatures& reply) mutable -> absl::StatusOr<Progress> {
    SG_ASSIGN_OR_RETURN(std::vector<Signature> signatures,
                        describe(next, std::min(run, total - next), cancellation));
    reply.mutable_times()->Add(times.begin(), times.end());
    for (Signature& signature : signatures) {
      signature.times.clear();
      v1::Signature& message = *reply.add_signatures();
      FillSignature(signature, message);
      message.set_revision(revision);
    }
    next += signatures.size();
    return next < total ? Progress::kMore : Progress::kDone;
  };
}

}  // namespace

absl::StatusOr<Plan<v1::Signature>> DescribeGraph(Engine& engine,
                                                  const v1::DescribeGraphRequest& request) {
  SignatureQuery::Source source{.graph = request.graph(), .recompute = request.recompute()};
  if (request.has_revision()) source.revision = request.revision();
  SG_ASSIGN_OR_RETURN(SignatureQuery query, Prepare(engine, source, request.options()));
  std::optional<SharedProbes> shared = ConvertSharedProbes(request);
  if (shared) SG_RETURN_IF_ERROR(shared->Validate(query.options()));
  Plan<v1::Signature> plan{JobFor(query)};
  plan.run = [query, shared](IfBusy if_busy, const WorkContext& context,
                             v1::Signature& reply) mutable -> absl::Status {
    SG_ASSIGN_OR_RETURN(const DatedSignature dated,
                        query.Run(if_busy, context, shared ? &*shared : nullptr));
    FillSignature(dated, reply);
    if (shared && shared->count > 0) FillProbes(shared->results, reply);
    return absl::OkStatus();
  };
  return plan;
}

absl::StatusOr<Plan<v1::CompareGraphsResponse>> CompareGraphs(
    Engine& engine, const v1::CompareGraphsRequest& request) {
  using Reply = v1::CompareGraphsResponse;
  SG_ASSIGN_OR_RETURN(SignatureQuery first, Prepare(engine, {request.first()}, request.options()));
  SG_ASSIGN_OR_RETURN(SignatureQuery second,
                      Prepare(engine, {request.second()}, request.options()));
  SG_ASSIGN_OR_RETURN(const Metric metric,
                      ConvertMetric(request.metric(), first.options().descriptor));
  Plan<Reply> plan{JobFor(first)};
  plan.job.memory = std::max(first.memory(), second.memory());
  plan.run = [first, second, metric](IfBusy if_busy, const WorkContext& context,
                                     Reply& reply) mutable -> absl::Status {
    SG_ASSIGN_OR_RETURN(const DatedSignature a, first.Run(if_busy, context.Stage(0, 0.5)));
    SG_ASSIGN_OR_RETURN(const DatedSignature b, second.Run(if_busy, context.Stage(0.5, 1)));
    SG_ASSIGN_OR_RETURN(const Distance distance,
                        SignatureDistance(a.signature, b.signature, metric));
    FillSignature(a, *reply.mutable_first());
    FillSignature(b, *reply.mutable_second());
    reply.set_distance(distance.value);
    reply.set_error(distance.error);
    return absl::OkStatus();
  };
  return plan;
}

absl::StatusOr<Plan<v1::FindNearestGraphsResponse>> FindNearestGraphs(
    Engine& engine, const v1::FindNearestGraphsRequest& request) {
  using Reply = v1::FindNearestGraphsResponse;
  const int64_t top = request.has_top() ? request.top() : 10;
  SG_RETURN_IF_ERROR(CheckRange("top", top, 1, 1000));
  SG_ASSIGN_OR_RETURN(SignatureQuery query, Prepare(engine, {request.graph()}, request.options()));
  SG_ASSIGN_OR_RETURN(const Metric metric,
                      ConvertMetric(request.metric(), query.options().descriptor));
  Plan<Reply> plan{JobFor(query)};
  plan.run = [&engine, query, metric, top](IfBusy if_busy, const WorkContext& context,
                                           Reply& reply) mutable -> absl::Status {
    SG_ASSIGN_OR_RETURN(const NearestGraphs found,
                        snapgraph::FindNearestGraphs(engine, query, metric, top, if_busy, context));
    reply.set_revision(query.revision());
    for (const Comparison& other : found.nearest) FillDistance(other, *reply.add_graphs());
    for (const auto& [graph, status] : found.skipped) {
      Reply::Skipped& skipped = *reply.add_skipped();
      skipped.set_graph(graph);
      skipped.set_reason(std::string(status.message()));
    }
    return absl::OkStatus();
  };
  return plan;
}

absl::StatusOr<Plan<v1::MeasureDriftResponse>> MeasureDrift(
    Engine& engine, const v1::MeasureDriftRequest& request) {
  using Reply = v1::MeasureDriftResponse;
  SG_ASSIGN_OR_RETURN(const size_t size, ConvertPageSize(request.page_size(), 1000, 1000));
  SG_ASSIGN_OR_RETURN(const uint64_t last, ConvertPageToken(request.page_token()));
  SG_ASSIGN_OR_RETURN(SignatureQuery query, Prepare(engine, {request.graph()}, request.options()));
  SG_ASSIGN_OR_RETURN(const Metric metric,
                      ConvertMetric(request.metric(), query.options().descriptor));
  Plan<Reply> plan{JobFor(query)};
  if (request.series() && !request.page_token().empty())
    return InvalidArgument("a series has no further pages");
  plan.run = [&engine, query, metric, size, last, as_series = request.series()](
                 IfBusy if_busy, const WorkContext& context, Reply& reply) mutable -> absl::Status {
    SG_ASSIGN_OR_RETURN(DatedSignature current, query.Run(if_busy, context));
    SG_ASSIGN_OR_RETURN(const MemoryBudget::Lease lease,
                        engine.work_memory().Take(24 * (size + 1) * query.options().value_count(),
                                                  if_busy, context.cancellation));
    SG_ASSIGN_OR_RETURN(
        std::vector<DatedSignature> history,
        EarlierSignatures(engine, query, std::min(last, current.revision) - 1, size + 1));
    reply.set_revision(current.revision);
    if (history.size() > size) {
      history.pop_back();
      if (!as_series) reply.set_next_page_token(std::to_string(history.back().revision));
    }
    if (as_series) {
      std::ranges::reverse(history);
      history.push_back(std::move(current));
      return FillSeries(history, metric, *reply.mutable_steps());
    }
    for (const DatedSignature& past : history) {
      SG_ASSIGN_OR_RETURN(const Distance distance,
                          SignatureDistance(current.signature, past.signature, metric));
      FillDistance({query.graph(), past.revision, past.time, distance}, *reply.add_earlier());
    }
    return absl::OkStatus();
  };
  return plan;
}

absl::StatusOr<Producer<v1::Signatures>> DescribeCollection(
    Engine& engine, const v1::DescribeCollectionRequest& request) {
  SG_RETURN_IF_ERROR(CheckRange("the number of graphs", request.graphs_size(), 0, 100'000));
  SG_ASSIGN_OR_RETURN(SignatureOptions options, ConvertOptions(request.options()));
  SG_ASSIGN_OR_RETURN(options, options.Resolve());
  std::vector<InlineGraph> graphs;
  for (const v1::InlineGraph& message : request.graphs()) {
    graphs.push_back({message.nodes(), AsSpan(message.sources()), AsSpan(message.targets()),
                      AsSpan(message.weights())});
    if (const absl::Status status = graphs.back().Validate(); !status.ok())
      return InvalidArgument("graph %d: %s", graphs.size(), status.message());
  }
  const size_t total = graphs.size();
  return StreamSignatures(engine, options, total,
                          [&engine, options, all = std::move(graphs)](
                              size_t first, size_t count, const Cancellation& cancellation) {
                            return DescribeInline(engine, std::span(all).subspan(first, count),
                                                  first + 1, options, cancellation);
                          });
}

absl::StatusOr<Producer<v1::Signatures>> DescribeParts(Engine& engine,
                                                       const v1::DescribePartsRequest& request) {
  SG_RETURN_IF_ERROR(CheckRange("the number of parts", request.parts_size(), 0, 100'000));
  SG_ASSIGN_OR_RETURN(SignatureOptions options, ConvertOptions(request.options()));
  SG_ASSIGN_OR_RETURN(options, options.Resolve());
  SG_ASSIGN_OR_RETURN(const GraphParts graph,
                      GraphParts::Prepare(engine, request.graph(), request.hops()));
  const auto describe = [&request, graph, options](size_t first, size_t count,
                                                   const Cancellation& cancellation) {
    std::vector<std::vector<std::string_view>> parts(count);
    for (size_t i = 0; i < count; ++i)
      parts[i] = ConvertKeys(request.parts(static_cast<int>(first + i)).nodes());
    return graph.Describe(parts, first + 1, options, cancellation);
  };
  return StreamSignatures(engine, options, request.parts_size(), describe, graph.revision());
}

Consumer<v1::DescribePointsRequest> DescribePoints(Engine& engine, v1::Signature& reply) {
  return [&engine, &reply, held = std::make_shared<std::optional<PointCloud>>()](
             const Cancellation& cancellation,
             const v1::DescribePointsRequest* request) -> absl::StatusOr<Progress> {
    std::optional<PointCloud>& cloud = *held;
    if (request != nullptr && !cloud && request->has_header()) {
      SG_ASSIGN_OR_RETURN(cloud, Begin(engine, request->header()));
      reply.set_points(request->header().points());
      return Progress::kMore;
    }
    if (request == nullptr || !cloud || !request->has_values()) {
      return InvalidArgument(
          "a point cloud is one header, and then as many values as that announces");
    }
    SG_RETURN_IF_ERROR(cloud->Add(AsSpan(request->values().values())));
    if (!cloud->complete()) return Progress::kMore;
    SG_ASSIGN_OR_RETURN(const Signature signature, cloud->Describe({engine.heavy(), cancellation}));
    FillSignature(signature, reply);
    return Progress::kDone;
  };
}

absl::Status CompareSignatures(Engine& /*engine*/, const v1::CompareSignaturesRequest& request,
                               v1::CompareSignaturesResponse& reply) {
  const bool is_series = !request.series().empty();
  if (is_series && (request.has_first() || request.has_second()))
    return InvalidArgument("give two signatures or a series, not both");
  if (is_series)
    SG_RETURN_IF_ERROR(CheckRange("the length of a series", request.series_size(), 2, 10'000));
  std::vector<const v1::Signature*> messages = {&request.first(), &request.second()};
  if (is_series) messages.assign(request.series().pointer_begin(), request.series().pointer_end());
  std::vector<DatedSignature> all;
  for (const v1::Signature* message : messages) {
    SG_ASSIGN_OR_RETURN(Signature signature, ConvertSignature(*message));
    all.push_back(
        {std::move(signature), message->revision(), ToMilliseconds(message->create_time())});
  }
  const Signature& first = all[0].signature;
  const Signature& second = all[1].signature;
  const bool defaults_to_imd = request.metric() == v1::METRIC_UNSPECIFIED &&
                               first.descriptor == Descriptor::kHeat &&
                               std::ranges::all_of(messages, &v1::Signature::points);
  SG_ASSIGN_OR_RETURN(
      const Metric metric,
      ConvertMetric(defaults_to_imd ? v1::METRIC_IMD : request.metric(), first.descriptor));
  if (is_series) return FillSeries(all, metric, *reply.mutable_steps());

  SG_ASSIGN_OR_RETURN(const Distance distance, SignatureDistance(first, second, metric));
  reply.set_distance(distance.value);
  reply.set_error(distance.error);
  if (first.sampling_errors.empty() || second.sampling_errors.empty()) return absl::OkStatus();
  // The size itself moves a signature, by more than the sampling does.
  const auto [fewer, more] = std::minmax({request.first().points(), request.second().points()});
  if (more - fewer > fewer / 10) return absl::OkStatus();
  const auto [low, high] = SamplingInterval(first, second, metric);
  reply.set_low(low);
  reply.set_high(high);
  return absl::OkStatus();
}

}  // namespace snapgraph::handlers
