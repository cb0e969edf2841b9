#ifndef SNAPGRAPH_SERVER_SIGNATURES_SIGNATURE_HANDLERS_H_
#define SNAPGRAPH_SERVER_SIGNATURES_SIGNATURE_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/signatures.pb.h"

namespace snapgraph::handlers {

// Of stored graphs.
absl::StatusOr<Plan<v1::Signature>> DescribeGraph(Engine& engine,
                                                  const v1::DescribeGraphRequest& request);
absl::StatusOr<Plan<v1::CompareGraphsResponse>> CompareGraphs(
    Engine& engine, const v1::CompareGraphsRequest& request);
absl::StatusOr<Plan<v1::FindNearestGraphsResponse>> FindNearestGraphs(
    Engine& engine, const v1::FindNearestGraphsRequest& request);
absl::StatusOr<Plan<v1::MeasureDriftResponse>> MeasureDrift(Engine& engine,
                                                            const v1::MeasureDriftRequest& request);

// Of data that comes with the request.
absl::StatusOr<Producer<v1::Signatures>> DescribeCollection(
    Engine& engine, const v1::DescribeCollectionRequest& request);
absl::StatusOr<Producer<v1::Signatures>> DescribeParts(Engine& engine,
                                                       const v1::DescribePartsRequest& request);
Consumer<v1::DescribePointsRequest> DescribePoints(Engine& engine, v1::Signature& reply);
absl::Status CompareSignatures(Engine& engine, const v1::CompareSignaturesRequest& request,
                               v1::CompareSignaturesResponse& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_SIGNATURES_SIGNATURE_HANDLERS_H_
