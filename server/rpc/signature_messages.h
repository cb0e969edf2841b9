// Signatures and their options, to and from messages.

#ifndef SNAPGRAPH_SERVER_RPC_SIGNATURE_MESSAGES_H_
#define SNAPGRAPH_SERVER_RPC_SIGNATURE_MESSAGES_H_

#include <cstdint>

#include "server/engine/descriptors.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<SignatureOptions> Convert(const v1::SignatureOptions& message);
absl::StatusOr<Metric> Convert(v1::Metric metric, Descriptor descriptor);
absl::StatusOr<Signature> Convert(const v1::Signature& message);

void Fill(const Signature& signature, v1::Signature& message);
void Fill(const DatedSignature& dated, v1::Signature& message);
void Fill(const Comparison& comparison, v1::GraphDistance& message);
void Fill(int64_t milliseconds, google::protobuf::Timestamp& message);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_RPC_SIGNATURE_MESSAGES_H_
