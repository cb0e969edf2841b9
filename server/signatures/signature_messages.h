// Signatures and their options, to and from messages.

#ifndef SNAPGRAPH_SERVER_SIGNATURES_SIGNATURE_MESSAGES_H_
#define SNAPGRAPH_SERVER_SIGNATURES_SIGNATURE_MESSAGES_H_

#include "algorithms/spectral/drift.h"
#include "server/signatures/descriptors.h"
#include "snapgraph/v1/signatures.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<SignatureOptions> ConvertOptions(const v1::SignatureOptions& message);
absl::StatusOr<Metric> ConvertMetric(v1::Metric metric, Descriptor descriptor);
std::optional<SharedProbes> ConvertSharedProbes(const v1::DescribeGraphRequest& request);
absl::StatusOr<Signature> ConvertSignature(const v1::Signature& message);

void FillSignature(const Signature& signature, v1::Signature& message);
void FillSignature(const DatedSignature& dated, v1::Signature& message);
void FillProbes(const std::vector<Recurrence>& probes, v1::Signature& message);
void FillStep(const DriftStep& step, v1::DriftStep& message);
void FillDistance(const Comparison& comparison, v1::GraphDistance& message);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_SIGNATURES_SIGNATURE_MESSAGES_H_
