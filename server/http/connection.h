#ifndef SNAPGRAPH_SERVER_HTTP_CONNECTION_H_
#define SNAPGRAPH_SERVER_HTTP_CONNECTION_H_

#include <boost/asio/awaitable.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "base/fair_queue.h"

namespace snapgraph {

namespace asio = boost::asio;
namespace http = boost::beast::http;

template <class T = void>
using Async = asio::awaitable<T>;

// One HTTP/1.1 connection, which takes its requests one after another. It stays on one thread.
class HttpConnection {
 public:
  using Clock = std::chrono::steady_clock;

  // Answers the current request, with Reply(), Refuse() or ReplyInParts().
  using Handler = std::function<Async<>(HttpConnection&)>;

  static constexpr size_t kMaxHeaderBytes = size_t{32} << 10;

  // `tls` is null for plain text. Between requests it waits for `idle`.
  HttpConnection(asio::ip::tcp::socket socket, asio::ssl::context* tls, Clock::duration idle);

  // Returns when the connection has ended.
  Async<> Serve(const Handler& handler);

  Flow flow() const { return flow_; }
  const http::request_header<>& request() const { return parser_->get(); }
  std::string_view header(std::string_view name) const { return request()[name]; }  // Or empty.

  // Appends at least one byte of the body and at most `most`, or none at its end. Fails if the body
  // is cut off, malformed or late.
  Async<absl::Status> ReadBody(std::string& bytes, size_t most);
  bool is_body_read() const { return parser_->is_done(); }
  size_t declared_body_bytes() const { return parser_->content_length().value_or(0); }
  bool has_input() const;  // Whether more of the body has arrived.

  http::fields& reply_headers() { return reply_; }
  Async<> Reply(unsigned status, std::string_view content_type, std::string_view body);

  // With a Connect error, and unless another is given, its HTTP status.
  Async<> Refuse(absl::Status error, unsigned status = 0);

  // A reply of 200 whose length is not known. If it gets no last part, the connection is closed so
  // that the client sees it cut off. Returns whether the part was sent.
  Async<bool> ReplyInParts(std::string_view content_type, std::string_view part, bool is_last);

  // Reads and writes fail from then on.
  void SetDeadline(Clock::time_point deadline) { deadline_ = deadline; }
  // When a body of this size is late.
  static Clock::duration TimeFor(size_t bytes);

  // For its server, which ticks ten times a second. A handler may watch the ticks.
  void Tick(Clock::time_point now);
  void SetWatcher(std::function<void(Clock::time_point)> watcher) { watcher_ = std::move(watcher); }
  bool HasClientGone();

  // Takes no further request, and ends the current one by this time.
  void Stop(Clock::time_point deadline);
  bool is_overdue_for_stop() const { return stop_deadline_ && Clock::now() >= *stop_deadline_; }

 private:
  // TLS or not, for Asio's and Beast's algorithms.
  struct Stream {
    using executor_type = asio::any_io_executor;

    executor_type get_executor() { return socket.get_executor(); }

    template <class Buffers, class Done>
    auto async_read_some(const Buffers& buffers, Done&& done) {
      return tls ? tls->async_read_some(buffers, std::forward<Done>(done))
                 : socket.async_read_some(buffers, std::forward<Done>(done));
    }

    template <class Buffers, class Done>
    auto async_write_some(const Buffers& buffers, Done&& done) {
      return tls ? tls->async_write_some(buffers, std::forward<Done>(done))
                 : socket.async_write_some(buffers, std::forward<Done>(done));
    }

    asio::ip::tcp::socket socket;
    std::optional<asio::ssl::stream<asio::ip::tcp::socket&>> tls;
  };

  enum class Stage { kIdle, kUnanswered, kReplying, kAnswered, kBroken };

  Async<bool> ReadHeader(Clock::duration patience);
  Async<> SkipShortBody();
  std::string Head(unsigned status, std::string_view content_type);
  Async<bool> Write(std::string head, std::string_view body, std::string_view tail);
  Async<> Linger();

  Stream stream_;
  const Clock::duration idle_;
  const Flow flow_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::buffer_body>> parser_;
  http::response_header<> reply_;
  Stage stage_ = Stage::kIdle;
  bool awaits_continue_ = false;
  bool stays_open_ = false;
  Clock::time_point deadline_ = Clock::time_point::max();
  std::optional<Clock::time_point> stop_deadline_;
  std::function<void(Clock::time_point)> watcher_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_CONNECTION_H_
