#include "server/net/acceptor.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <stop_token>
#include <utility>

#include "base/fair_share.h"
#include "base/log.h"
#include "base/text.h"

namespace snapgraph {
namespace {

void SetOption(int socket, int level, int name, int value) {
  setsockopt(socket, level, name, &value, sizeof value);
}

uint64_t InodeOf(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

// The field is at the same offset in an IPv6 address.
in_port_t& PortOf(sockaddr* address) { return reinterpret_cast<sockaddr_in*>(address)->sin_port; }

int CloseAndFail(int listener) {
  const int error = errno;
  close(listener);
  errno = error;
  return -1;
}

// Returns the listening socket, or -1 with errno set. Writes the port that it got into `address`.
int Bind(addrinfo& address) {
  const int listener = socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (listener < 0) return -1;
  SetOption(listener, SOL_SOCKET, SO_REUSEADDR, 1);
  if (address.ai_family == AF_INET6) SetOption(listener, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  // Connections inherit these two.
  SetOption(listener, IPPROTO_TCP, TCP_NODELAY, 1);
  SetOption(listener, IPPROTO_TCP, TCP_USER_TIMEOUT, kSilentPeerMilliseconds);
  if (bind(listener, address.ai_addr, address.ai_addrlen) == 0 &&
      listen(listener, SOMAXCONN) == 0 &&
      getsockname(listener, address.ai_addr, &address.ai_addrlen) == 0) {
    return listener;
  }
  return CloseAndFail(listener);
}

// Likewise, for a socket that only this user can connect to.
int BindUnix(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  errno = ENAMETOOLONG;
  if (path.size() >= sizeof address.sun_path) return -1;
  std::ranges::copy(path, address.sun_path);
  const auto* const name = reinterpret_cast<const sockaddr*>(&address);
  const int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (listener < 0) return -1;
  // A crash leaves the file behind, and nobody listening.
  if (std::error_code ignored; std::filesystem::is_socket(path, ignored) &&
                               connect(listener, name, sizeof address) != 0 &&
                               errno == ECONNREFUSED)
    unlink(path.c_str());
  if (bind(listener, name, sizeof address) == 0 && chmod(path.c_str(), S_IRUSR | S_IWUSR) == 0 &&
      listen(listener, SOMAXCONN) == 0)
    return listener;
  return CloseAndFail(listener);
}

// Either wildcard means every interface, in both versions of IP where the machine has IPv6.
std::string HostToBind(std::string host) {
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host != "0.0.0.0" && host != "::") return host;
  const int probe = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (probe < 0) return "0.0.0.0";
  close(probe);
  return "::";
}

}  // namespace

absl::StatusOr<std::unique_ptr<Acceptor>> Acceptor::Listen(std::string_view flag,
                                                           const std::string& address,
                                                           std::shared_ptr<ConnectionLimit> limit) {
  const auto failure = [&](const char* cause) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "cannot listen at %s: %s; stop what is using it, or give %s a free HOST:PORT",
                 Quoted(address), cause, flag);
  };
  if (address.starts_with(kUnixScheme)) {
    std::unique_ptr<Acceptor> acceptor(new Acceptor(address, std::move(limit)));
    const int listener = BindUnix(address.substr(kUnixScheme.size()));
    if (listener < 0) return failure(std::strerror(errno));
    acceptor->listeners_ = {listener};
    return acceptor;
  }
  const size_t colon = address.rfind(':');
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(HostToBind(address.substr(0, colon)).c_str(),
                                    address.substr(colon + 1).c_str(), &hints, &found)) {
    return failure(gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> addresses(found, freeaddrinfo);
  std::unique_ptr<Acceptor> acceptor(new Acceptor(address.substr(0, colon), std::move(limit)));
  int error = 0;
  for (addrinfo* each = found; each != nullptr; each = each->ai_next) {
    if (acceptor->port_ != 0) PortOf(each->ai_addr) = htons(static_cast<uint16_t>(acceptor->port_));
    if (const int listener = Bind(*each); listener < 0) {
      error = errno;
    } else {
      acceptor->listeners_.push_back(listener);
      acceptor->port_ = ntohs(PortOf(each->ai_addr));
    }
  }
  if (acceptor->listeners_.empty()) return failure(std::strerror(error));
  return acceptor;
}

Acceptor::~Acceptor() {
  thread_.request_stop();
  for (const int listener : listeners_) shutdown(listener, SHUT_RDWR);  // Ends the poll().
  if (thread_.joinable()) thread_.join();
  for (const int listener : listeners_) close(listener);
  if (port_ == 0 && !listeners_.empty()) unlink(host_.substr(kUnixScheme.size()).c_str());
}

void Acceptor::Start(Handler handler) {
  thread_ = std::jthread([this, hand_over = std::move(handler)](const std::stop_token& stop) {
    std::vector<pollfd> events;
    events.reserve(listeners_.size());
    for (const int listener : listeners_) events.push_back({.fd = listener, .events = POLLIN});
    while (!stop.stop_requested()) {
      if (poll(events.data(), events.size(), -1) <= 0) continue;
      for (const pollfd& event : events) {
        if ((event.revents & POLLIN) != 0) Accept(event.fd, hand_over);
      }
    }
  });
}

void Acceptor::Accept(int listener, const Handler& handler) {
  sockaddr_storage storage{};
  auto* const peer = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  const int connection = accept4(listener, peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (connection < 0) {
    // The connection stays queued, so trying again at once would spin.
    if (errno == EMFILE || errno == ENFILE)
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    return;
  }
  std::array<char, NI_MAXHOST> name{};
  getnameinfo(peer, size, name.data(), name.size(), nullptr, 0, NI_NUMERICHOST);
  const std::string host = name.data();
  if (limit_->Admit(connection, host)) return handler(listener, connection);
  close(connection);
  if (const auto now = std::chrono::steady_clock::now(); now >= next_warning_) {
    next_warning_ = now + std::chrono::seconds(10);
    Log(Severity::kWarning, "connection_refused",
        {{"host", host}, {"message", "--max-connections is used up"}});
  }
}

bool ConnectionLimit::Admit(int socket, const std::string& host) {
  const std::lock_guard lock(mutex_);
  if (!HasRoomFor(host)) return false;
  connections_[socket] = {InodeOf(socket), host};
  return true;
}

bool ConnectionLimit::HasRoomFor(const std::string& host) {
  if (HasFairShare(limit_, connections_.size(), limit_)) return true;
  // gRPC does not report the connections that it closes, so look for them only near the limit.
  std::erase_if(connections_,
                [](const auto& entry) { return InodeOf(entry.first) != entry.second.inode; });
  const auto own = std::ranges::count(
      connections_, host, [](const auto& entry) -> const auto& { return entry.second.host; });
  return HasFairShare(own, connections_.size(), limit_);
}

}  // namespace snapgraph
