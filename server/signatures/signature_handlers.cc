#include <algorithm>
#include <utility>

#include "server/api/handlers.h"
#include "server/api/messages.h"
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

}  // namespace

absl::StatusOr<Plan<v1::Signature>> DescribeGraph(Engine& engine,
                                                  const v1::DescribeGraphRequest& request) {
  SignatureQuery::Source source{.graph = request.graph(), .recompute = request.recompute()};
  if (request.has_revision()) source.revision = request.revision();
  SG_ASSIGN_OR_RETURN(SignatureQuery query, Prepare(engine, source, request.options()));
  return Plan<v1::Signature>{JobFor(query),
                             [query](IfBusy if_busy, const WorkContext& context,
                                     v1::Signature& reply) mutable -> absl::Status {
                               SG_ASSIGN_OR_RETURN(const DatedSignature dated,
                                                   query.Run(if_busy, context));
                               FillSignature(dated, reply);
                               return absl::OkStatus();
                             }};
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
  plan.run = [&engine, query, metric, size, last](IfBusy if_busy, const WorkContext& context,
                                                  Reply& reply) mutable -> absl::Status {
    SG_ASSIGN_OR_RETURN(const DatedSignature current, query.Run(if_busy, context));
    SG_ASSIGN_OR_RETURN(std::vector<Comparison> history,
                        snapgraph::MeasureDrift(engine, query, current.signature, metric,
                                                std::min(last, current.revision) - 1, size + 1));
    reply.set_revision(current.revision);
    if (history.size() > size) {
      history.pop_back();
      reply.set_next_page_token(std::to_string(history.back().revision));
    }
    for (const Comparison& past : history) FillDistance(past, *reply.add_earlier());
    return absl::OkStatus();
  };
  return plan;
}

}  // namespace snapgraph::handlers
