#include "server/writes/writes.h"

#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "base/node_key.h"

namespace snapgraph {
namespace {

constexpr size_t kMaxMutations = 100'000;

// `events` gathers the batch's event types.
absl::Status Validate(const Mutation& mutation, int64_t now, EventTypes& events) {
  SG_RETURN_IF_ERROR(ValidateKey(mutation.node));
  if (mutation.has_attributes()) return ValidateAttributes(*mutation.attributes);
  if (!mutation.is_edge()) return absl::OkStatus();
  SG_RETURN_IF_ERROR(ValidateKey(mutation.target));
  if (mutation.time) SG_RETURN_IF_ERROR(CheckEventTime(*mutation.time, now));
  if (!mutation.event.empty()) SG_RETURN_IF_ERROR(events.FindOrAdd(mutation.event).status());
  if (!std::isfinite(mutation.weight))
    return InvalidArgument("a weight must be finite, not %g", mutation.weight);
  if (mutation.weight < 0 && mutation.type == Mutation::Type::kSetEdge) {
    return InvalidArgument(
        "a weight must be at least 0, not %g; to subtract, add to the edge instead",
        mutation.weight);
  }
  return absl::OkStatus();
}

absl::Status ValidateBatch(const Batch& batch) {
  SG_RETURN_IF_ERROR(
      CheckRange("the number of mutations", batch.mutations.size(), 1, kMaxMutations));
  SG_RETURN_IF_ERROR(CheckRange("the length of request_id", batch.request_id.size(), 0, 256));
  const int64_t now = Now();
  EventTypes events;
  for (size_t i = 0; i < batch.mutations.size(); ++i) {
    if (const absl::Status status = Validate(batch.mutations[i], now, events); !status.ok()) {
      return InvalidArgument("mutation %d: %s", i + 1, status.message());
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status SubmitBatch(Engine& engine, std::string_view graph, Flow connection, Batch batch,
                         const Cancellation& cancellation, WriteQueue::Done done) {
  SG_RETURN_IF_ERROR(ValidateBatch(batch));
  return engine.write_queue().Submit(graph, connection, std::move(batch), cancellation,
                                     std::move(done));
}

}  // namespace snapgraph
