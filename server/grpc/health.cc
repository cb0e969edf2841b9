#include "server/grpc/health.h"

#include <grpcpp/impl/codegen/proto_utils.h>

#include <optional>
#include <string>

#include "grpc/health/v1/health.pb.h"
#include "server/grpc/call.h"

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

}  // namespace

class HealthService::Watch final : public grpc::ServerWriteReactor<Bytes> {
 public:
  Watch(HealthService& owner, Context& context, const Bytes& request)
      : owner_(owner),
        service_(ServiceNamedIn(request)),
        ticket_(owner.admission_, context.c_call(), ConnectionOf(context), absl::OkStatus) {
    if (const absl::Status place = ticket_.Take(Admission::kHealthWatch); !place.ok()) {
      Finish({grpc::StatusCode::UNAVAILABLE, std::string(place.message())});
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
    grpc::ServerUnaryReactor* const reactor = context->DefaultReactor();
    reactor->Finish(health == HealthCheckResponse::SERVICE_UNKNOWN
                        ? grpc::Status(grpc::StatusCode::NOT_FOUND, "there is no such service")
                        : grpc::Status::OK);
    return reactor;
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
