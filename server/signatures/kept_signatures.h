// Signatures in the store's history, with their options as the topic.

#ifndef SNAPGRAPH_SERVER_SIGNATURES_KEPT_SIGNATURES_H_
#define SNAPGRAPH_SERVER_SIGNATURES_KEPT_SIGNATURES_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "algorithms/spectral/signature.h"
#include "storage/store.h"

namespace snapgraph {

struct DatedSignature {
  Signature signature;
  uint64_t revision = 0;
  int64_t time = 0;   // When it was computed; see Now().
  bool kept = false;  // Whether it was read from the history.
};

// `options` are resolved.
absl::Status KeepSignature(Store& store, std::string_view graph, const SignatureOptions& options,
                           const DatedSignature& dated);

// The latest with just these options, up to and including `revision`.
absl::StatusOr<std::optional<DatedSignature>> LatestSignature(
    const SignatureHistory& signature_history, std::string_view graph,
    const SignatureOptions& options, uint64_t revision);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_SIGNATURES_KEPT_SIGNATURES_H_
