#include "server/rpc/call.h"

#include <utility>

#include "base/log.h"
#include "base/reason.h"

namespace snapgraph {

absl::Status Call::Admit(bool is_stream) {
  if (is_stream) SG_RETURN_IF_ERROR(ticket_.OpenStream());
  return route_.request == nullptr ? absl::OkStatus() : Hold(*route_.request);
}

absl::Status Call::Hold(const google::protobuf::Message& request) {
  // The true size takes reflection, which is too slow for the usual small request.
  const size_t sent = request.ByteSizeLong();
  return ticket_.HoldRequest(sent < 256 ? sent : request.SpaceUsedLong());
}

absl::Status Call::Schedule(WorkerPool::Task step) {
  WorkerPool& pool = route_.pool;
  if (std::exchange(queued_, true)) {
    pool.Continue(std::move(step));
    return absl::OkStatus();
  }
  // A call that would spend most of its time in the queue is better refused now than timed out.
  const WorkerPool::Seconds left = route_.context.deadline() - Cancellation::Clock::now();
  if (pool.TrySubmit(std::move(step), left / 2)) return absl::OkStatus();
  return Error(
      absl::StatusCode::kUnavailable,
      "the server's %s queue is full, or too long for this call's deadline; retry after a pause",
      pool.name());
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
