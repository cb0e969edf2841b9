#include <string_view>
#include <utility>

#include "server/engine/descriptors.h"
#include "server/rpc/handlers.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<SignatureQuery> Prepare(Engine& engine, std::string_view graph,
                                       const v1::SignatureOptions& message) {
  SG_RETURN_IF_ERROR(CheckRange<int>("method", message.method(), 0, v1::Method_MAX));
  SG_RETURN_IF_ERROR(
      CheckRange<int>("normalization", message.normalization(), 0, v1::Normalization_MAX));
  SignatureOptions options;
  if (message.method() == v1::METHOD_EXACT) options.method = SpectralMethod::kExact;
  if (message.method() == v1::METHOD_SLAQ) options.method = SpectralMethod::kSlaq;
  if (message.normalization() == v1::NORMALIZATION_COMPLETE) {
    options.normalization = Normalization::kComplete;
  }
  if (message.normalization() == v1::NORMALIZATION_NONE) {
    options.normalization = Normalization::kNone;
  }
  if (message.has_probes()) options.slaq.probes = message.probes();
  if (message.has_steps()) options.slaq.steps = message.steps();
  options.slaq.seed = message.seed();
  return SignatureQuery::Prepare(engine.store(), graph, options);
}

absl::StatusOr<Signature> RunInto(const SignatureQuery& query, Engine& engine,
                                  const Cancellation& cancellation, v1::Signature& message) {
  SG_ASSIGN_OR_RETURN(Signature signature, query.Run(engine.heavy(), cancellation));
  message.set_revision(query.graph().revision);
  message.set_method(signature.method == SpectralMethod::kExact ? v1::METHOD_EXACT
                                                                : v1::METHOD_SLAQ);
  message.mutable_times()->Add(signature.times.begin(), signature.times.end());
  message.mutable_values()->Add(signature.trace.values.begin(), signature.trace.values.end());
  message.mutable_errors()->Add(signature.trace.errors.begin(), signature.trace.errors.end());
  return signature;
}

}  // namespace

absl::StatusOr<Work> DescribeGraph(Engine& engine, const v1::DescribeGraphRequest& request,
                                   v1::Signature& reply) {
  SG_ASSIGN_OR_RETURN(const SignatureQuery query,
                      Prepare(engine, request.graph(), request.options()));
  return [&engine, &reply, query](const Cancellation& cancellation) {
    return RunInto(query, engine, cancellation, reply).status();
  };
}

absl::StatusOr<Work> CompareGraphs(Engine& engine, const v1::CompareGraphsRequest& request,
                                   v1::CompareGraphsResponse& reply) {
  SG_ASSIGN_OR_RETURN(const SignatureQuery first,
                      Prepare(engine, request.first(), request.options()));
  SG_ASSIGN_OR_RETURN(const SignatureQuery second,
                      Prepare(engine, request.second(), request.options()));
  return [&engine, &reply, first, second](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const Signature a,
                        RunInto(first, engine, cancellation, *reply.mutable_first()));
    SG_ASSIGN_OR_RETURN(const Signature b,
                        RunInto(second, engine, cancellation, *reply.mutable_second()));
    const Distance distance = SignatureDistance(a, b);
    reply.set_distance(distance.value);
    reply.set_error(distance.error);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::handlers
