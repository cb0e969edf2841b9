#include "server/grpc/health.h"

#include <grpcpp/impl/codegen/proto_utils.h>

#include <optional>
#include <string>

#include "grpc/health/v1/health.pb.h"
#include "server/grpc/context.h"

namespace snapgraph {
namespace {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;
using Health = HealthCheckResponse::ServingStatus;

// Absent if the request is too long, or does not parse.
std::optional<std::string> ServiceNamedIn(grpc::ByteBuffer bytes) {
  HealthCheckRequest request;
  if (bytes.Length() > 256 ||
      !grpc::SerializationTraits<HealthCheckRequest>::Deserialize(&bytes, &request).ok())
    return std::nullopt;
  return request.service();
}

Health HealthOf(const std::optional<std::string>& service, HealthService::Stage stage) {
  if (service == "liveness") return HealthCheckResponse::SERVING;
  if (service != "" && service != "snapgraph.v1.Snapgraph")
    return HealthCheckResponse::SERVICE_UNKNOWN;
  return stage == HealthService::Stage::kServing ? HealthCheckResponse::SERVING
                                                 : HealthCheckResponse::NOT_SERVING;
}

grpc::ByteBuffer HealthReply(Health health) {
  HealthCheckResponse reply;
  reply.set_status(health);
  const grpc::Slice slice(reply.SerializeAsString());
  return {&slice, 1};
}

grpc::Status Refusal(const absl::Status& status) {
  return {grpc::StatusCode::UNAVAILABLE, std::string(status.message())};
}

// One check. It has a ticket, since it stays open until its client has read the reply.
class HealthCheck final : public grpc::ServerUnaryReactor {
 public:
  HealthCheck(Admission& admission, grpc::CallbackServerContext& context, Health health)
      : ticket_(admission, {ConnectionOf(context), CancellerOf(context)}) {
    ticket_.BeginWait();
    if (const absl::Status admitted = ticket_.HoldCall(); !admitted.ok()) {
      Finish(Refusal(admitted));
    } else if (health == HealthCheckResponse::SERVICE_UNKNOWN) {
      Finish({grpc::StatusCode::NOT_FOUND, "there is no such service"});
    } else {
      Finish(grpc::Status::OK);
    }
  }

  void OnDone() override { delete this; }

 private:
  Admission::Ticket ticket_;
};

}  // namespace

class HealthService::Watch final : public grpc::ServerWriteReactor<Bytes> {
 public:
  Watch(HealthService& owner, Context& context, const Bytes& request)
      : owner_(owner),
        service_(ServiceNamedIn(request)),
        ticket_(owner.admission_, {ConnectionOf(context), CancellerOf(context)}) {
    absl::Status admitted = ticket_.HoldCall();
    if (admitted.ok()) admitted = ticket_.Take(Admission::kHealthWatch);
    if (!admitted.ok()) {
      Finish(Refusal(admitted));
      return;
    }
    const std::lock_guard lock(owner_.mutex_);
    owner_.watches_.insert(this);
    Update();
  }

  // Sends any news, or ends the watch. Requires the owner's mutex.
  void Update() {
    if (is_writing_ || !owner_.watches_.contains(this)) return;
    if (const Health health = HealthOf(service_, owner_.stage_);
        !is_cancelled_ && health != sent_) {
      is_writing_ = true;
      sent_ = health;
      reply_ = HealthReply(health);
      StartWrite(&reply_);
    } else if (is_cancelled_ || owner_.stage_ == Stage::kStopping) {
      owner_.watches_.erase(this);
      Finish({grpc::StatusCode::UNAVAILABLE, "the server is stopping"});
    }
  }

  void OnWriteDone(bool ok) override {
    const std::lock_guard lock(owner_.mutex_);
    is_writing_ = false;
    is_cancelled_ |= !ok;
    Update();
  }

  void OnCancel() override {
    const std::lock_guard lock(owner_.mutex_);
    is_cancelled_ = true;
    Update();
  }

  void OnDone() override { delete this; }

 private:
  HealthService& owner_;
  const std::optional<std::string> service_;
  std::optional<Health> sent_;
  bool is_writing_ = false;
  bool is_cancelled_ = false;
  Bytes reply_;
  Admission::Ticket ticket_;
};

HealthService::HealthService(Admission& admission) : admission_(admission) {
  AddUnary(kHealthCheckPath, [this](Context* context, const Bytes* request, Bytes* reply) {
    std::unique_lock lock(mutex_);
    const Health health = HealthOf(ServiceNamedIn(*request), stage_);
    lock.unlock();
    *reply = HealthReply(health);
    return new HealthCheck(admission_, *context, health);
  });
  AddReplyStream(kHealthWatchPath, [this](Context* context, const Bytes* request) {
    return new Watch(*this, *context, *request);
  });
}

void HealthService::Enter(Stage stage) {
  const std::lock_guard lock(mutex_);
  stage_ = stage;
  for (Watch* watch : std::set(watches_)) {
    if (watches_.contains(watch)) watch->Update();
  }
}

}  // namespace snapgraph
