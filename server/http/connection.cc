#include "server/http/connection.h"

#include <poll.h>

#include <algorithm>
#include <array>
#include <boost/asio/read.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>
#include <limits>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/random_id.h"
#include "base/status.h"
#include "server/http/connect.h"

namespace snapgraph {
namespace {

using boost::system::error_code;

// For the handshake, for a new connection's first byte, and for a header from its first byte on.
constexpr std::chrono::seconds kHeaderTime(10);
constexpr size_t kSmallRead = size_t{4} << 10;
constexpr size_t kLargeRead = size_t{64} << 10;

auto Into(error_code& error) { return asio::redirect_error(asio::use_awaitable, error); }

const std::string& HttpDate() {
  thread_local std::string text;
  thread_local int64_t second = 0;
  if (const absl::Time now = absl::Now();
      std::exchange(second, absl::ToUnixSeconds(now)) != absl::ToUnixSeconds(now))
    text = absl::FormatTime("%a, %d %b %Y %H:%M:%S GMT", now, absl::UTCTimeZone());
  return text;
}

}  // namespace

HttpConnection::HttpConnection(asio::ip::tcp::socket socket, asio::ssl::context* tls,
                               Clock::duration idle)
    : stream_{std::move(socket)}, idle_(idle), flow_(RandomId()), buffer_(kLargeRead) {
  if (tls != nullptr) stream_.tls.emplace(stream_.socket, *tls);
}

HttpConnection::Clock::duration HttpConnection::TimeFor(size_t bytes) {
  return kHeaderTime + std::chrono::seconds(bytes / (size_t{16} << 10));
}

Async<> HttpConnection::Serve(const Handler& handler) {
  if (stream_.tls) {
    error_code error;
    deadline_ = Clock::now() + kHeaderTime;
    co_await stream_.tls->async_handshake(asio::ssl::stream_base::server, Into(error));
    if (error) co_return;
  }
  for (Clock::duration patience = kHeaderTime; !stop_deadline_; patience = idle_) {
    const bool has_request = co_await ReadHeader(patience);
    if (has_request) co_await handler(*this);
    if (stage_ != Stage::kAnswered) co_return;
    if (!stays_open_) co_return co_await Linger();
  }
}

Async<bool> HttpConnection::ReadHeader(Clock::duration patience) {
  stage_ = Stage::kIdle;
  parser_.emplace();
  parser_->header_limit(kMaxHeaderBytes);
  parser_->body_limit(std::numeric_limits<uint64_t>::max());  // Its reader sets the limit.
  reply_.clear();
  error_code error;
  if (buffer_.size() == 0) {
    if (buffer_.capacity() > kSmallRead) buffer_.shrink_to_fit();
    deadline_ = Clock::now() + patience;
    const size_t size = co_await asio::async_read(stream_, buffer_.prepare(kSmallRead),
                                                  asio::transfer_at_least(1), Into(error));
    if (error) co_return false;
    buffer_.commit(size);
  }
  stage_ = Stage::kUnanswered;
  deadline_ = Clock::now() + kHeaderTime;
  const size_t size = co_await http::async_read_header(stream_, buffer_, *parser_, Into(error));
  deadline_ = Clock::time_point::max();

  // Beast takes a body in an unknown coding for no body, and so for the next request.
  if (!error && request().count(http::field::transfer_encoding) > 0 &&
      !boost::beast::iequals(header("transfer-encoding"), "chunked"))
    error = http::error::bad_transfer_encoding;
  for (const http::field once :
       {http::field::host, http::field::origin, http::field::transfer_encoding}) {
    if (!error && request().count(once) > 1) error = http::error::bad_field;
  }
  if (!error && size > kMaxHeaderBytes) error = http::error::header_limit;
  stays_open_ = !error && parser_->keep_alive();
  awaits_continue_ = !error && request().version() == 11 &&
                     boost::beast::iequals(header("expect"), "100-continue");
  if (!error) {
    parser_->eager(true);
    co_return true;
  }
  if (error == http::error::header_limit || error == http::error::buffer_overflow) {
    co_await Refuse(absl::ResourceExhaustedError("the request's header is over 32 KiB"), 431);
  } else if (error == asio::error::operation_aborted) {
    co_await Refuse(absl::DeadlineExceededError("the request's header took over 10 seconds"), 408);
  } else {
    co_await Refuse(InvalidArgument(
        "this is not an HTTP/1.1 request (%s); gRPC has another address, and TLS takes --tls-cert",
        error.message()));
  }
  co_return false;
}

bool HttpConnection::has_input() const {
  error_code ignored;
  return buffer_.size() > 0 || stream_.socket.available(ignored) > 0;
}

Async<absl::Status> HttpConnection::ReadBody(std::string& bytes, size_t most) {
  if (is_body_read()) co_return absl::OkStatus();
  if (std::exchange(awaits_continue_, false))
    co_await Write("HTTP/1.1 100 Continue\r\n\r\n", {}, {});
  const size_t room = std::min<uint64_t>(
      {most, kLargeRead, parser_->content_length_remaining().value_or(kLargeRead)});
  if (room > kSmallRead) buffer_.reserve(kLargeRead);
  const size_t old_size = bytes.size();
  bytes.resize(old_size + room);
  http::buffer_body::value_type& body = parser_->get().body();
  body.data = &bytes[old_size];
  body.size = room;
  error_code error;
  while (!error && body.size == room && !is_body_read()) {
    co_await http::async_read_some(stream_, buffer_, *parser_, Into(error));
    if (Clock::now() > deadline_) error = asio::error::operation_aborted;
  }
  bytes.resize(bytes.size() - body.size);
  if (!error || error == http::error::need_buffer) co_return absl::OkStatus();
  stays_open_ = false;
  if (error == asio::error::operation_aborted)
    co_return absl::DeadlineExceededError("the request's body came too slowly");
  co_return InvalidArgument("the request's body is cut off or malformed (%s)", error.message());
}

// So that a refusal does not cost the client its connection.
Async<> HttpConnection::SkipShortBody() {
  if (awaits_continue_ || declared_body_bytes() > kLargeRead) co_return;
  for (std::string skipped;
       stays_open_ && !is_body_read() && has_input() && skipped.size() < kLargeRead;) {
    const absl::Status status = co_await ReadBody(skipped, kSmallRead);
    if (!status.ok()) co_return;
  }
}

std::string HttpConnection::Head(unsigned status, std::string_view content_type) {
  reply_.set(http::field::date, HttpDate());
  if (!content_type.empty()) reply_.set(http::field::content_type, content_type);
  reply_.set("X-Content-Type-Options", "nosniff");
  if (stop_deadline_) stays_open_ = false;
  if (!stays_open_ || request().version() == 10)
    reply_.set(http::field::connection, stays_open_ ? "keep-alive" : "close");
  reply_.result(status);
  std::string head = absl::StrCat("HTTP/1.1 ", status, " ", std::string(reply_.reason()), "\r\n");
  for (const auto& field : reply_)
    head.append(field.name_string()).append(": ").append(field.value()).append("\r\n");
  return head + "\r\n";
}

Async<bool> HttpConnection::Write(std::string head, std::string_view body, std::string_view tail) {
  if (stage_ == Stage::kBroken) co_return false;
  const std::array<asio::const_buffer, 3> parts = {asio::buffer(head), asio::buffer(body),
                                                   asio::buffer(tail)};
  error_code error;
  // Asio would send 64 kB at a time.
  const auto all_at_once = [](const error_code& failure, size_t) {
    return failure ? 0 : std::numeric_limits<size_t>::max();
  };
  co_await asio::async_write(stream_, parts, all_at_once, Into(error));
  if (error) stage_ = Stage::kBroken;
  co_return !error;
}

Async<> HttpConnection::Reply(unsigned status, std::string_view content_type,
                              std::string_view body) {
  deadline_ = Clock::now() + TimeFor(body.size());
  if (stays_open_ && !is_body_read()) co_await SkipShortBody();
  stays_open_ = stays_open_ && is_body_read();
  if (status != 204 && status != 304)
    reply_.set(http::field::content_length, std::to_string(body.size()));
  if (request().method() == http::verb::head) body = {};
  const bool is_sent = co_await Write(Head(status, content_type), body, {});
  if (is_sent) stage_ = Stage::kAnswered;
}

Async<> HttpConnection::Refuse(absl::Status error, unsigned status) {
  if (status == 0) status = HttpStatusOf(error.code());
  if (absl::IsUnauthenticated(error)) reply_.set(http::field::www_authenticate, "Bearer");
  const std::string body = ErrorJson(error);
  co_await Reply(status, "application/json", body);
}

Async<bool> HttpConnection::ReplyInParts(std::string_view content_type, std::string_view part,
                                         bool is_last) {
  const bool is_chunked = request().version() == 11;  // In HTTP/1.0, closing ends the reply.
  std::string head;
  if (stage_ == Stage::kUnanswered) {
    stage_ = Stage::kReplying;
    if (is_chunked) reply_.set(http::field::transfer_encoding, "chunked");
    if (!is_chunked || (is_last && !is_body_read())) stays_open_ = false;
    head = Head(200, content_type);
  }
  std::string tail;
  if (is_chunked && !part.empty()) {
    absl::StrAppend(&head, absl::Hex(part.size()), "\r\n");
    tail = "\r\n";
  }
  if (is_chunked && is_last) tail += "0\r\n\r\n";
  const bool is_sent = co_await Write(std::move(head), part, tail);
  if (is_sent && is_last) {
    stage_ = Stage::kAnswered;
    stays_open_ = stays_open_ && is_body_read();
  }
  co_return is_sent;
}

// A socket that is closed with input unread is reset, and the client loses the reply. Browsers
// read a reply only once they have sent their whole file.
Async<> HttpConnection::Linger() {
  constexpr std::chrono::seconds kSilence(2);
  const Clock::time_point end = Clock::now() + std::chrono::minutes(1);
  error_code error;
  deadline_ = Clock::now() + kSilence;
  if (stream_.tls) co_await stream_.tls->async_shutdown(Into(error));
  std::ignore = stream_.socket.shutdown(asio::socket_base::shutdown_send, error);
  buffer_.clear();
  while (!error && Clock::now() < end && !stop_deadline_) {
    co_await stream_.socket.async_read_some(buffer_.prepare(kLargeRead), Into(error));
    deadline_ = Clock::now() + kSilence;
  }
}

bool HttpConnection::HasClientGone() {
  pollfd event{.fd = stream_.socket.native_handle(), .events = POLLRDHUP};
  return poll(&event, 1, 0) > 0;
}

void HttpConnection::Tick(Clock::time_point now) {
  if (watcher_) watcher_(now);
  // The second more lets a call that the stop has ended say so.
  const bool is_stopped =
      stop_deadline_ && (stage_ == Stage::kIdle || now > *stop_deadline_ + std::chrono::seconds(1));
  error_code ignored;
  if (now > deadline_ || is_stopped) std::ignore = stream_.socket.cancel(ignored);
}

void HttpConnection::Stop(Clock::time_point deadline) {
  stop_deadline_ = deadline;
  Tick(Clock::now());
}

}  // namespace snapgraph
