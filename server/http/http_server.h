#ifndef SNAPGRAPH_SERVER_HTTP_HTTP_SERVER_H_
#define SNAPGRAPH_SERVER_HTTP_HTTP_SERVER_H_

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/status.h"
#include "server/http/connection.h"
#include "server/net/acceptor.h"
#include "server/net/tls.h"

namespace snapgraph {

// Threads that serve the connections of one address with a handler.
class HttpServer {
 public:
  struct Options {
    size_t threads = 1;
    std::chrono::milliseconds idle{0};  // Between two requests.
    std::optional<TlsFiles> tls;
  };

  // The handler runs on all of the threads.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(std::unique_ptr<Acceptor> acceptor,
                                                           const Options& options,
                                                           HttpConnection::Handler handler);

  ~HttpServer();

  // Takes no more requests, and has the running ones end within `grace`. It does not wait.
  void Stop(std::chrono::milliseconds grace);

  // After Stop(), waits for all connections to end.
  void Join();

 private:
  class Loop;

  explicit HttpServer(HttpConnection::Handler handler);

  const HttpConnection::Handler handler_;
  std::optional<asio::ssl::context> tls_;
  std::vector<std::unique_ptr<Loop>> loops_;
  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_HTTP_SERVER_H_
