#include "server/http/http_server.h"

#include <pthread.h>
#include <unistd.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <exception>
#include <set>
#include <thread>
#include <utility>

namespace snapgraph {

// One thread and its connections. One timer watches them all, so that a request sets none.
class HttpServer::Loop {
 public:
  Loop(HttpServer& server, std::chrono::milliseconds idle)
      : server_(server), idle_(idle), thread_([this] {
          pthread_setname_np(pthread_self(), "http");
          context_.run();
        }) {}

  void Take(int descriptor) {
    asio::co_spawn(context_, Serve(descriptor), [](const std::exception_ptr& failure) {
      if (failure) std::rethrow_exception(failure);
    });
  }

  void Stop(HttpConnection::Clock::time_point deadline) {
    asio::post(context_, [this, deadline] {
      for (HttpConnection* connection : connections_) connection->Stop(deadline);
      work_.reset();
    });
  }

  void Join() {
    if (thread_.joinable()) thread_.join();
  }

 private:
  Async<> Serve(int descriptor) {
    asio::ip::tcp::socket socket(context_);
    // Asio needs the version of IP only to open a socket by itself.
    if (boost::system::error_code error; socket.assign(asio::ip::tcp::v6(), descriptor, error)) {
      close(descriptor);
      co_return;
    }
    HttpConnection connection(std::move(socket), server_.tls_ ? &*server_.tls_ : nullptr, idle_);
    connections_.insert(&connection);
    if (connections_.size() == 1) AwaitTick();
    co_await connection.Serve(server_.handler_);
    connections_.erase(&connection);
    if (connections_.empty()) timer_.cancel();
  }

  void AwaitTick() {
    timer_.expires_after(std::chrono::milliseconds(100));
    timer_.async_wait([this](const boost::system::error_code& error) {
      if (error || connections_.empty()) return;
      const HttpConnection::Clock::time_point now = HttpConnection::Clock::now();
      for (HttpConnection* connection : connections_) connection->Tick(now);
      AwaitTick();
    });
  }

  HttpServer& server_;
  const std::chrono::milliseconds idle_;
  asio::io_context context_{1};
  asio::executor_work_guard<asio::io_context::executor_type> work_{context_.get_executor()};
  asio::steady_timer timer_{context_};
  std::set<HttpConnection*> connections_;
  std::jthread thread_;
};

HttpServer::HttpServer(HttpConnection::Handler handler) : handler_(std::move(handler)) {}

HttpServer::~HttpServer() {
  if (acceptor_) Stop(std::chrono::milliseconds(0));
  Join();
}

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(std::unique_ptr<Acceptor> acceptor,
                                                              const Options& options,
                                                              HttpConnection::Handler handler) {
  std::unique_ptr<HttpServer> server(new HttpServer(std::move(handler)));
  if (options.tls) {
    SG_ASSIGN_OR_RETURN(TlsContext context, LoadTlsContext(*options.tls));
    server->tls_.emplace(context.release());
  }
  server->loops_.resize(options.threads);
  for (auto& loop : server->loops_) loop = std::make_unique<Loop>(*server, options.idle);
  server->acceptor_ = std::move(acceptor);
  server->acceptor_->Start(
      [&loops = server->loops_, next = size_t{0}](int, int connection) mutable {
        loops[next++ % loops.size()]->Take(connection);
      });
  return server;
}

void HttpServer::Stop(std::chrono::milliseconds grace) {
  acceptor_.reset();
  for (const auto& loop : loops_) loop->Stop(HttpConnection::Clock::now() + grace);
}

void HttpServer::Join() {
  for (const auto& loop : loops_) loop->Join();
}

}  // namespace snapgraph
