#include "server/http/http_call.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/this_coro.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "base/text.h"
#include "server/calls/method_call.h"
#include "server/http/json_codec.h"
#include "server/http/json_printer.h"

namespace snapgraph {
namespace {

// What other threads tell the call on its connection's thread. It may outlive the call.
struct Mailbox {
  enum class Order { kNone, kRead, kWrite, kFinish };

  explicit Mailbox(const asio::any_io_executor& executor)
      : bell(executor, asio::steady_timer::time_point::max()) {}

  asio::steady_timer bell;  // Cancelled for each order.
  Order order = Order::kNone;
  std::function<void(const absl::Status&)> abort;
};

absl::StatusOr<Cancellation::Clock::time_point> DeadlineOf(const HttpConnection& connection) {
  const std::string text(connection.header("connect-timeout-ms"));
  if (text.empty()) return Cancellation::Clock::time_point::max();
  if (uint64_t timeout = 0; text.size() <= 10 && absl::SimpleAtoi(text, &timeout))
    return Cancellation::Clock::now() + std::chrono::milliseconds(timeout);
  return InvalidArgument("Connect-Timeout-Ms must be a whole number of up to 10 digits, not %s",
                         Quoted(text));
}

// MethodCall's orders come from any thread. Run() carries them out on the connection's.
class HttpCall final : public MethodCall {
 public:
  HttpCall(CallEnvironment& environment, const Method& method, CallOrigin origin, CallFormat format,
           HttpConnection& connection, Mailbox& mailbox)
      : MethodCall(environment, method, std::move(origin)),
        format_(std::move(format)),
        connection_(connection),
        mailbox_(mailbox) {}

  Async<> Run() {
    mailbox_.abort = [this](const absl::Status& status) { Abort(status); };
    connection_.SetWatcher(
        [this, start = HttpConnection::Clock::now()](auto now) { Watch(now - start); });
    const HoldBytes hold = [this](size_t bytes) {
      SG_RETURN_IF_ERROR(abort_);
      return bytes == 0 ? absl::OkStatus() : HoldUnparsed(MemoryFor(bytes));
    };
    Begin();
    for (boost::system::error_code rung; mailbox_.order != Mailbox::Order::kFinish;) {
      const Mailbox::Order order = std::exchange(mailbox_.order, Mailbox::Order::kNone);
      if (order == Mailbox::Order::kRead) {
        absl::StatusOr<bool> has_request = false;
        if (abort_.ok()) has_request = co_await format_.read(connection_, request_, hold);
        if (!abort_.ok()) has_request = abort_;
        OnRead(has_request);
      } else if (order == Mailbox::Order::kWrite) {
        const bool is_sent = co_await SendPart(/*is_last=*/false);
        OnWritten(is_sent);
      } else {
        co_await mailbox_.bell.async_wait(asio::redirect_error(asio::use_awaitable, rung));
      }
    }
    if (!end_.status.ok() && !abort_.ok()) end_.status = abort_;
    co_await SendEnd();
    connection_.SetWatcher(nullptr);
    mailbox_.abort = nullptr;
  }

 private:
  size_t MemoryFor(size_t bytes) const {
    return format_.reads_json ? bytes * kJsonByteCost : bytes;
  }

  void Order(Mailbox::Order order) {
    asio::post(mailbox_.bell.get_executor(), [&mailbox = mailbox_, order] {
      mailbox.order = order;
      mailbox.bell.cancel();
    });
  }

  std::string_view Header(const char* key) const override { return connection_.header(key); }
  size_t RequestBytes() const override {
    return is_converted_ ? request_.size() : MemoryFor(request_.size());
  }

  absl::StatusOr<RequestBytesReader> OpenRequest() override {
    if (format_.reads_json && !std::exchange(is_converted_, true)) {
      const auto hold = [this](size_t bytes) { return HoldUnparsed(bytes); };
      SG_ASSIGN_OR_RETURN(
          request_, JsonToWire(*method().descriptor->input_type(), request_, hold, cancellation()));
    }
    return std::make_unique<google::protobuf::io::ArrayInputStream>(
        request_.data(), static_cast<int>(request_.size()));
  }

  void DropRequest() override {
    std::string().swap(request_);
    is_converted_ = false;
  }

  absl::StatusOr<size_t> SetReply(const Method::Message& reply) override {
    if (format_.replies.is_json) {
      reply_ = MessageToJson(reply);
      if (!format_.replies.has_envelopes) reply_ += '\n';
    } else {
      reply_ = reply.SerializeAsString();
    }
    if (format_.replies.has_envelopes)
      reply_.insert(0, Envelope{0, static_cast<uint32_t>(reply_.size())}.Encode());
    return reply_.size();
  }

  void Read() override { Order(Mailbox::Order::kRead); }
  void Write() override { Order(Mailbox::Order::kWrite); }

  void Finish(CallEnd end, bool has_reply) override {
    end_ = std::move(end);
    if (!has_reply) std::string().swap(reply_);
    Order(Mailbox::Order::kFinish);
  }

  void Abort(const absl::Status& status) {
    if (!abort_.ok()) return;
    abort_ = status;
    Cancel();
    connection_.SetDeadline(HttpConnection::Clock::now());
  }

  void Watch(HttpConnection::Clock::duration age) {
    if (mailbox_.order == Mailbox::Order::kFinish) return;
    if (const absl::Status late = cancellation().Check(); absl::IsDeadlineExceeded(late))
      Abort(late);
    if (connection_.is_overdue_for_stop()) Abort(absl::UnavailableError("the server is stopping"));
    // A client that has only closed its own side, as netcat does, still gets a quick answer.
    if (age > std::chrono::milliseconds(200) && connection_.is_body_read() &&
        connection_.HasClientGone())
      Abort(absl::CancelledError("the client closed its connection"));
  }

  Async<bool> SendPart(bool is_last) {
    has_replied_ = true;
    const std::string part = std::exchange(reply_, {});
    const std::string_view type =
        format_.replies.has_envelopes ? format_.replies.content_type() : "application/x-ndjson";
    co_return co_await connection_.ReplyInParts(type, part, is_last);
  }

  Async<> SendEnd() {
    // A stream's client may take its time, until the watchdog ends the call.
    connection_.SetDeadline(abort_.ok()
                                ? HttpConnection::Clock::time_point::max()
                                : HttpConnection::Clock::now() + HttpConnection::TimeFor(0));
    if (format_.replies.has_envelopes) {
      const std::string json = EndOfStreamJson(end_);
      reply_ +=
          Envelope{Envelope::kEndOfStream, static_cast<uint32_t>(json.size())}.Encode() + json;
      co_await SendPart(/*is_last=*/true);
    } else if (has_replied_) {
      // JSON Lines. One that fails is also cut off, so that it cannot pass for whole.
      if (!end_.status.ok()) reply_ = EndOfStreamJson(end_) + "\n";
      co_await SendPart(/*is_last=*/end_.status.ok());
    } else {
      for (const auto& [key, value] : end_.trailers)
        connection_.reply_headers().set(std::string("trailer-") + key, value);
      if (!end_.status.ok()) co_return co_await connection_.Refuse(end_.status);
      const std::string_view type = method().descriptor->server_streaming()
                                        ? "application/x-ndjson"
                                        : format_.replies.content_type();
      co_await connection_.Reply(200, type, reply_);
    }
  }

  const CallFormat format_;
  HttpConnection& connection_;
  Mailbox& mailbox_;

  // These go back and forth between the threads, with the orders.
  std::string request_;
  bool is_converted_ = false;
  std::string reply_;
  CallEnd end_;

  absl::Status abort_;
  bool has_replied_ = false;
};

}  // namespace

Async<> RunCall(CallEnvironment& environment, const Method& method, CallFormat format,
                HttpConnection& connection) {
  const absl::StatusOr<Cancellation::Clock::time_point> deadline = DeadlineOf(connection);
  if (!deadline.ok()) co_return co_await connection.Refuse(deadline.status());
  const asio::any_io_executor executor = co_await asio::this_coro::executor;
  const auto mailbox = std::make_shared<Mailbox>(executor);
  CallOrigin origin{connection.flow(), *deadline, connection.header("authorization")};
  origin.cancel = [executor, target = std::weak_ptr(mailbox)](const absl::Status& status) {
    asio::post(executor, [target, status] {
      if (const std::shared_ptr<Mailbox> open = target.lock(); open && open->abort)
        open->abort(status);
    });
  };
  HttpCall call(environment, method, std::move(origin), std::move(format), connection, *mailbox);
  co_await call.Run();
}

}  // namespace snapgraph
