#include "server/grpc/raw_stream.h"

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>

#include <string>
#include <utility>

#include "absl/hash/hash.h"
#include "server/grpc/raw_services.h"

namespace snapgraph {

RawStream::RawStream(RawServices& owner, size_t method) : owner_(owner), method_(method) {
  context_.AsyncNotifyWhenDone(&closed_);
}

void RawStream::OnArrived(bool ok) {
  if (!ok) return owner_.Destroy(this);  // The server is stopping, and no call has come.
  std::unique_ptr<Reactor> reactor = owner_.Accept(*this);
  std::unique_lock lock(mutex_);
  reactor_ = std::move(reactor);
  if (is_cancelled_) reactor_->OnCancel();
  lock.unlock();
  reactor_->OnStart();
}

void RawStream::OnClosed(bool ok) {
  if (context_.IsCancelled()) {
    const std::lock_guard lock(mutex_);
    is_cancelled_ = true;
    if (reactor_) reactor_->OnCancel();
  }
  Release(ok);
}

void RawStream::Release(bool /*ok*/) {
  if (--holds_ == 0) owner_.Destroy(this);
}

void RawStream::Read() {
  operation_.handle = &RawStream::OnRead;
  messages_.Read(&request_, &operation_);
}

void RawStream::Write(const grpc::ByteBuffer& reply) {
  operation_.handle = &RawStream::OnWritten;
  messages_.Write(reply, &operation_);
}

void RawStream::Finish(const absl::Status& status) {
  operation_.handle = &RawStream::Release;
  // Abseil's codes are gRPC's, number for number.
  messages_.Finish({static_cast<grpc::StatusCode>(status.code()), std::string(status.message())},
                   &operation_);
}

void RawStream::FinishWith(const grpc::ByteBuffer& reply) {
  operation_.handle = &RawStream::Release;
  messages_.WriteAndFinish(reply, {}, grpc::Status::OK, &operation_);
}

std::string_view RawStream::Header(const char* key) const {
  const auto found = context_.client_metadata().find(key);
  if (found == context_.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

Flow RawStream::connection() {
  const std::string peer = context_.peer();
  if (!peer.starts_with("unix:")) return absl::HashOf(peer);
  // Such peers have no names, but a connection's calls share one security context.
  grpc_auth_context* const security = grpc_call_auth_context(context_.c_call());
  const Flow flow = absl::HashOf(security);
  grpc_auth_context_release(security);
  return flow;
}

std::function<void(const absl::Status&)> RawStream::Canceller() {
  grpc_call_ref(context_.c_call());
  return [call = std::shared_ptr<grpc_call>(context_.c_call(), grpc_call_unref)](
             const absl::Status& status) {
    grpc_call_cancel_with_status(call.get(), static_cast<grpc_status_code>(status.code()),
                                 std::string(status.message()).c_str(), nullptr);
  };
}

}  // namespace snapgraph
