#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>

#include "server/api/handlers.h"
#include "server/api/messages.h"
#include "server/signatures/inline_data.h"
#include "server/signatures/signature_messages.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<PointCloud> Begin(Engine& engine, const v1::DescribePointsRequest::Header& header) {
  ImdOptions options;
  if (header.has_neighbors()) options.neighbors = header.neighbors();
  SG_ASSIGN_OR_RETURN(options.search,
                      ConvertEnum("search", header.search(),
                                  std::array{NeighborSearch::kAuto, NeighborSearch::kExact,
                                             NeighborSearch::kApproximate}));
  SG_ASSIGN_OR_RETURN(options.signature, ConvertOptions(header.options()));
  return PointCloud::Begin(engine, header.points(), header.dim(), options);
}

}  // namespace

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
  const size_t run = std::min(kMessageBytes / (2 * sizeof(double) * options.value_count() + 64),
                              128 * engine.heavy().threads());
  return [&engine, graphs = std::move(graphs), options, run, next = size_t{0}](
             const Cancellation& cancellation,
             v1::Signatures& reply) mutable -> absl::StatusOr<Progress> {
    SG_ASSIGN_OR_RETURN(
        std::vector<Signature> signatures,
        DescribeInline(engine, std::span(graphs).subspan(next, std::min(run, graphs.size() - next)),
                       next + 1, options, cancellation));
    reply.mutable_times()->Add(options.times.begin(), options.times.end());
    for (Signature& signature : signatures) {
      signature.times.clear();
      FillSignature(signature, *reply.add_signatures());
    }
    next += signatures.size();
    return next < graphs.size() ? Progress::kMore : Progress::kDone;
  };
}

Consumer<v1::DescribePointsRequest> DescribePoints(Engine& engine, v1::Signature& reply) {
  return [&engine, &reply, held = std::make_shared<std::optional<PointCloud>>()](
             const Cancellation& cancellation,
             const v1::DescribePointsRequest* request) -> absl::StatusOr<Progress> {
    std::optional<PointCloud>& cloud = *held;
    if (request != nullptr && !cloud && request->has_header()) {
      SG_ASSIGN_OR_RETURN(cloud, Begin(engine, request->header()));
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
  SG_ASSIGN_OR_RETURN(const Signature first, ConvertSignature(request.first()));
  SG_ASSIGN_OR_RETURN(const Signature second, ConvertSignature(request.second()));
  SG_ASSIGN_OR_RETURN(const Metric metric, ConvertMetric(request.metric(), first.descriptor));
  SG_ASSIGN_OR_RETURN(const Distance distance, SignatureDistance(first, second, metric));
  reply.set_distance(distance.value);
  reply.set_error(distance.error);
  return absl::OkStatus();
}

}  // namespace snapgraph::handlers
