#include "server/calls/method_call.h"

#include <utility>

namespace snapgraph {

void MethodCall::Begin() {
  if (const absl::Status status = Admit(); !status.ok()) return Fail(status);
  // A stream of writes holds nothing between messages, so it may wait as long as its client likes.
  if (!is_upload()) return Read();
  AwaitLog([this] {
    consumer_ = std::get<Method::RequestStream>(method().handler)(engine(), reply());
    ReadUploadPart();
  });
}

void MethodCall::OnRead(const absl::StatusOr<bool>& has_request) {
  if (is_upload()) return Consume(has_request);
  if (!has_request.ok()) return Fail(has_request.status());
  if (!*has_request) {
    const absl::Status end = cancellation().Check();
    if (end.ok() && !is_exchange()) return Fail(InvalidArgument("the call has no request"));
    return Finish(Conclude(end), /*has_reply=*/false);
  }
  if (engine().cluster() != nullptr) {
    if (const absl::Status room = HoldUnparsed(RequestBytes()); !room.ok()) return Fail(room);
  }
  AwaitLog([this] { Receive([this] { return Handle(); }); });
}

void MethodCall::OnWritten(bool is_sent) {
  producer_ = std::static_pointer_cast<Produce>(ticket().EndWait());
  if (is_exchange()) return is_sent ? Read() : Fail(absl::CancelledError());
  if (!is_sent || !producer_) Cancel();
  ProduceNext();
}

absl::Status MethodCall::Handle() {
  const auto finish = [this] { return FinishWithReply(); };
  if (const auto* const unary = std::get_if<Method::Unary>(&method().handler)) {
    SG_ASSIGN_OR_RETURN(Work work, (*unary)(engine(), caller(), request(), reply()));
    if (!work) return finish();
    Schedule(std::move(work), finish);
    return absl::OkStatus();
  }
  if (const auto* const stream = std::get_if<Method::ReplyStream>(&method().handler)) {
    SG_ASSIGN_OR_RETURN(Produce produce, (*stream)(engine(), request()));
    producer_ = std::make_shared<Produce>(std::move(produce));
    ProduceNext();
    return absl::OkStatus();
  }
  if (!is_exchange()) return StartQueued(finish);
  return StartQueued([this] {
    ReleaseRequest();
    return Send(nullptr);
  });
}

// Hands the request to a handler that queues it by itself.
absl::Status MethodCall::StartQueued(std::function<absl::Status()> next) {
  return std::get<Method::Queued>(method().handler)(engine(), caller())(
      request(), reply(), cancellation(),
      [this, then = std::move(next)](const absl::Status& status) {
        if (const absl::Status end = status.ok() ? then() : status; !end.ok()) Fail(end);
      });
}

void MethodCall::ProduceNext() {
  const auto produce = [this](const Cancellation& slice) -> absl::Status {
    SG_ASSIGN_OR_RETURN(progress_, (*producer_)(slice, reply()));
    return absl::OkStatus();
  };
  Schedule(produce, [this] {
    return progress_ == Progress::kMore ? Send(std::move(producer_)) : FinishWithReply();
  });
}

void MethodCall::ReadUploadPart() {
  ReleaseRequest();
  ticket().BeginWait();
  Read();
}

// Even a refusal goes to the pool, since the consumer's clean-up may block.
void MethodCall::Consume(const absl::StatusOr<bool>& has_request) {
  ticket().EndWait();
  const bool has_part = has_request.value_or(false);
  const absl::Status room = has_part ? HoldUnparsed(RequestBytes()) : has_request.status();
  if (!room.ok()) DropRequest();
  const auto consume = [this, has_part, room](const Cancellation& cancellation) -> absl::Status {
    SG_RETURN_IF_ERROR(room);
    if (has_part) SG_RETURN_IF_ERROR(Parse());
    SG_ASSIGN_OR_RETURN(progress_, consumer_(cancellation, has_part ? &request() : nullptr));
    return absl::OkStatus();
  };
  Schedule(consume, [this] {
    if (progress_ == Progress::kDone) return FinishWithReply();
    ReadUploadPart();
    return absl::OkStatus();
  });
}

absl::Status MethodCall::Send(std::shared_ptr<void> state) {
  SG_RETURN_IF_ERROR(TakeReply());
  ticket().BeginWait(std::move(state));
  Write();
  return absl::OkStatus();
}

absl::Status MethodCall::FinishWithReply() {
  producer_.reset();
  consumer_ = nullptr;
  SG_RETURN_IF_ERROR(TakeReply());
  Finish(Conclude(absl::OkStatus()), /*has_reply=*/true);
  return absl::OkStatus();
}

void MethodCall::Fail(const absl::Status& status) {
  producer_.reset();
  consumer_ = nullptr;
  Finish(Conclude(status), /*has_reply=*/false);
}

}  // namespace snapgraph
