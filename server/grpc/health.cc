#include "server/grpc/health.h"

#include <grpcpp/impl/codegen/proto_utils.h>

#include <memory>
#include <optional>
#include <string>

#include "grpc/health/v1/health.pb.h"

namespace snapgraph {
namespace {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;
using Health = HealthCheckResponse::ServingStatus;

// Frees the request's bytes. Absent if it is too long, or does not parse.
std::optional<std::string> TakeServiceName(grpc::ByteBuffer& held) {
  grpc::ByteBuffer bytes;
  bytes.Swap(&held);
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

absl::Status Refusal(const absl::Status& status) {
  return absl::UnavailableError(status.message());
}

}  // namespace

// It has a ticket, since it stays open until its client has sent the request and read the reply.
class HealthService::Check final : public Reactor {
 public:
  Check(HealthService& owner, RawStream& stream)
      : owner_(owner),
        stream_(stream),
        ticket_(owner.admission_, {stream.connection(), stream.Canceller()}) {}

  void OnStart() override {
    ticket_.BeginWait();
    const absl::Status admitted = ticket_.HoldCall();
    admitted.ok() ? stream_.Read() : stream_.Finish(Refusal(admitted));
  }

  void OnReadDone(bool /*has_request*/) override {
    const std::optional<std::string> service = TakeServiceName(stream_.request());
    std::unique_lock lock(owner_.mutex_);
    const Health health = HealthOf(service, owner_.stage_);
    lock.unlock();
    if (health == HealthCheckResponse::SERVICE_UNKNOWN)
      return stream_.Finish(absl::NotFoundError("there is no such service"));
    stream_.FinishWith(HealthReply(health));
  }

 private:
  HealthService& owner_;
  RawStream& stream_;
  Admission::Ticket ticket_;
};

class HealthService::Watch final : public Reactor {
 public:
  Watch(HealthService& owner, RawStream& stream)
      : owner_(owner),
        stream_(stream),
        ticket_(owner.admission_, {stream.connection(), stream.Canceller()}) {}

  void OnStart() override {
    absl::Status admitted = ticket_.HoldCall();
    if (admitted.ok()) admitted = ticket_.Take(Admission::kHealthWatch);
    if (!admitted.ok()) return stream_.Finish(Refusal(admitted));
    ticket_.BeginWait();
    stream_.Read();
  }

  void OnReadDone(bool has_request) override {
    ticket_.EndWait();
    const std::lock_guard lock(owner_.mutex_);
    service_ = TakeServiceName(stream_.request());
    is_cancelled_ |= !has_request;
    owner_.watches_.insert(this);
    Update();
  }

  void OnWriteDone(bool is_sent) override {
    const std::lock_guard lock(owner_.mutex_);
    is_writing_ = false;
    is_cancelled_ |= !is_sent;
    Update();
  }

  void OnCancel() override {
    const std::lock_guard lock(owner_.mutex_);
    is_cancelled_ = true;
    Update();
  }

  // Sends any news, or ends the watch. Requires the owner's mutex.
  void Update() {
    if (is_writing_ || !owner_.watches_.contains(this)) return;
    if (const Health health = HealthOf(service_, owner_.stage_);
        !is_cancelled_ && health != sent_) {
      is_writing_ = true;
      sent_ = health;
      stream_.Write(HealthReply(health));
    } else if (is_cancelled_ || owner_.stage_ == Stage::kStopping) {
      owner_.watches_.erase(this);
      stream_.Finish(absl::UnavailableError("the server is stopping"));
    }
  }

 private:
  HealthService& owner_;
  RawStream& stream_;
  std::optional<std::string> service_;
  std::optional<Health> sent_;
  bool is_writing_ = false;
  bool is_cancelled_ = false;
  Admission::Ticket ticket_;
};

HealthService::HealthService(Admission& admission, RawServices& services) : admission_(admission) {
  services.Add(kHealthCheckPath,
               [this](RawStream& stream) { return std::make_unique<Check>(*this, stream); });
  services.Add(kHealthWatchPath,
               [this](RawStream& stream) { return std::make_unique<Watch>(*this, stream); });
}

void HealthService::Enter(Stage stage) {
  const std::lock_guard lock(mutex_);
  stage_ = stage;
  for (Watch* watch : std::set(watches_)) watch->Update();  // Which may take it off the list.
}

}  // namespace snapgraph
