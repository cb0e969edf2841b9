#include "base/endpoint.h"

#include <arpa/inet.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include "absl/strings/str_split.h"

namespace snapgraph {
namespace {

bool IsLoopbackHost(const std::string& address) {
  const std::string host = address.starts_with('[') ? address.substr(1, address.find(']') - 1)
                                                    : address.substr(0, address.rfind(':'));
  in_addr four{};
  in6_addr six{};
  return host == "localhost" ||
         (inet_pton(AF_INET, host.c_str(), &four) == 1 && ntohl(four.s_addr) >> 24 == 127) ||
         (inet_pton(AF_INET6, host.c_str(), &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six));
}

}  // namespace

bool IsLoopback(std::string_view address) {
  if (address.starts_with("unix:")) return true;
  for (const std::string_view scheme : {"dns:///", "ipv4:", "ipv6:"}) {
    if (address.starts_with(scheme)) address.remove_prefix(scheme.size());
  }
  const std::vector<std::string> addresses = absl::StrSplit(std::string(address), ',');
  return std::ranges::all_of(addresses, IsLoopbackHost);
}

absl::StatusOr<std::string> ReadCredential(std::string_view what,
                                           const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes((1 << 20) + 1, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  if (file.eof() && file.gcount() > 0) return bytes.substr(0, file.gcount());
  return InvalidArgument("cannot read the file of the %s: %s; give its path, and not its contents",
                         what,
                         file.eof()    ? "it is empty"
                         : file.good() ? "it is over 1 MiB"
                                       : std::strerror(errno));
}

}  // namespace snapgraph
