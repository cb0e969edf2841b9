#include "server/rpc/call.h"

#include <utility>

#include "base/log.h"
#include "base/reason.h"

namespace snapgraph {

absl::Status Call::Schedule(WorkerPool::Task step) {
  WorkerPool& pool = route_.pool;
  if (std::exchange(admitted_, true)) {
    pool.Continue(std::move(step));
  } else if (!pool.TrySubmit(std::move(step))) {
    return Error(absl::StatusCode::kUnavailable,
                 "the server's %s queue is full; retry after a pause", pool.name());
  }
  return absl::OkStatus();
}

grpc::Status Call::Conclude(const absl::Status& status) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - arrival_;
  route_.metrics.RecordCall(route_.method, status.code(), elapsed.count());
  if (absl::IsInternal(status) || absl::IsDataLoss(status)) {
    Log(Severity::kError, "call_failed",
        {{"method", std::string(route_.method)}, {"error", status.ToString()}});
  }
  const std::string reason = absl::IsUnavailable(status) ? std::string(kBusy) : ReasonOf(status);
  if (!reason.empty()) route_.context.AddTrailingMetadata(kReasonKey, reason);
  // Abseil's codes are gRPC's, number for number.
  return {static_cast<grpc::StatusCode>(status.code()), std::string(status.message())};
}

}  // namespace snapgraph
