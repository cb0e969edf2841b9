#ifndef SNAPGRAPH_SERVER_NET_ACCEPTOR_H_
#define SNAPGRAPH_SERVER_NET_ACCEPTOR_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "base/status.h"

namespace snapgraph {

// A connection ends when its peer has acknowledged nothing for this long.
inline constexpr int kSilentPeerMilliseconds = 600'000;

inline constexpr std::string_view kUnixScheme = "unix:";

// Bounds the connections that some acceptors have open together, which gRPC's own listener cannot.
// The last eighth is kept for hosts that have few. Thread-safe.
class ConnectionLimit {
 public:
  explicit ConnectionLimit(size_t limit) : limit_(limit) {}

  // Returns whether there is room for the socket. It then counts until it is closed.
  bool Admit(int socket, const std::string& host);

 private:
  struct Connection {
    uint64_t inode = 0;  // Tells the socket from a later file with the same descriptor.
    std::string host;
  };

  bool HasRoomFor(const std::string& host);

  const size_t limit_;
  std::mutex mutex_;
  std::map<int, Connection> connections_;  // By descriptor. May include some that have closed.
};

// Listens at one address.
class Acceptor {
 public:
  // Takes over a connection's socket, and closes it when the connection ends.
  using Handler = std::function<void(int listener, int connection)>;

  // Binds HOST:PORT or unix:PATH. Connections wait in the kernel until Start(). `flag` is for the
  // error.
  static absl::StatusOr<std::unique_ptr<Acceptor>> Listen(std::string_view flag,
                                                          const std::string& address,
                                                          std::shared_ptr<ConnectionLimit> limit);

  // Stops listening. The connections that it has handed over stay open.
  ~Acceptor();

  // With the port that was bound, which matters if 0 was asked for.
  std::string address() const { return port_ == 0 ? host_ : host_ + ":" + std::to_string(port_); }

  // Call it once. `handler` runs on the acceptor's thread.
  void Start(Handler handler);

 private:
  Acceptor(std::string host, std::shared_ptr<ConnectionLimit> limit)
      : host_(std::move(host)), limit_(std::move(limit)) {}

  void Accept(int listener, const Handler& handler);

  const std::string host_;  // Or a Unix socket's whole address, and then the port is 0.
  const std::shared_ptr<ConnectionLimit> limit_;
  std::vector<int> listeners_;  // One for each of the host's addresses.
  int port_ = 0;
  std::chrono::steady_clock::time_point next_warning_;
  std::jthread thread_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_NET_ACCEPTOR_H_
