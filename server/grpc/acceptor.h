#ifndef SNAPGRAPH_SERVER_GRPC_ACCEPTOR_H_
#define SNAPGRAPH_SERVER_GRPC_ACCEPTOR_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "base/status.h"

namespace snapgraph {

// A connection ends when its peer has acknowledged nothing for this long.
inline constexpr int kSilentPeerMilliseconds = 600'000;

// Listens at one address, and accepts a bounded number of connections at once, which gRPC's own
// listener cannot. The last eighth of them is kept for hosts that have few.
class Acceptor {
 public:
  // Takes over a connection's socket, and closes it when the connection ends.
  using Handler = std::function<void(int listener, int connection)>;

  // Binds HOST:PORT. Connections wait in the kernel until Start().
  static absl::StatusOr<std::unique_ptr<Acceptor>> Listen(const std::string& address, size_t limit);

  // Stops listening. The connections that it has handed over stay open.
  ~Acceptor();

  // The one that was bound, which matters if 0 was asked for.
  int port() const { return port_; }

  // Call it once. `handler` runs on the acceptor's thread.
  void Start(Handler handler);

 private:
  struct Connection {
    uint64_t inode = 0;  // Tells the socket from a later file with the same descriptor.
    std::string host;
  };

  explicit Acceptor(size_t limit) : limit_(limit) {}

  void Accept(int listener, const Handler& handler);
  bool HasRoomFor(const std::string& host);

  const size_t limit_;
  std::vector<int> listeners_;  // One for each of the host's addresses.
  int port_ = 0;
  std::map<int, Connection> connections_;  // By descriptor. May include some that have closed.
  std::chrono::steady_clock::time_point next_warning_;
  std::jthread thread_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_ACCEPTOR_H_
