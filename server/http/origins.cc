#include "server/http/origins.h"

#include <algorithm>
#include <boost/asio/ip/address.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/endpoint.h"
#include "base/status.h"
#include "base/text.h"

namespace snapgraph {
namespace {

std::string WithoutPort(std::string_view host) {
  return absl::AsciiStrToLower(
      std::string(host.substr(0, host.starts_with('[') ? host.find(']') + 1 : host.find(':'))));
}

// No page can have an address for its host's name and still come from elsewhere.
bool IsAddress(const std::string& host) {
  boost::system::error_code error;
  boost::asio::ip::make_address(host.starts_with('[') ? host.substr(1, host.size() - 2) : host,
                                error);
  return !error;
}

// Empty unless it is an origin of HTTP or HTTPS.
std::string_view HostOfOrigin(std::string_view origin) {
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (origin.starts_with(scheme)) return origin.substr(scheme.size());
  }
  return {};
}

bool IsListed(const std::vector<std::string>& list, const std::string& wanted) {
  return std::ranges::any_of(
      list, [&](const std::string& each) { return absl::EqualsIgnoreCase(each, wanted); });
}

}  // namespace

absl::Status OriginPolicy::Validate() const {
  for (const std::string& host : hosts) {
    if (host.empty() || host.find_first_of(":/* ") != std::string::npos)
      return InvalidArgument("--http-hosts takes whole names without a port, not %s", Quoted(host));
  }
  for (const std::string& origin : origins) {
    const std::string_view host = HostOfOrigin(origin);
    if (host.empty() || host.find_first_of("/* ") != std::string::npos)
      return InvalidArgument(
          "--http-origins takes origins such as https://shop.example, with no path, not %s",
          Quoted(origin));
  }
  return absl::OkStatus();
}

absl::Status OriginPolicy::Check(std::string_view host, std::string_view origin) const {
  const std::string name = WithoutPort(host);
  const bool is_own = (name.find(',') == std::string::npos && IsLoopback(name)) ||
                      IsListed(hosts, name) || (!is_loopback && (has_tokens || IsAddress(name)));
  if (!is_own) {
    return Error(
        absl::StatusCode::kPermissionDenied,
        "this server does not answer to the Host %s; if that is its name, add it to --http-hosts",
        Quoted(name));
  }
  // A proxy may have ended TLS, so the scheme is not compared.
  if (origin.empty() || (!host.empty() && HostOfOrigin(origin) == host) ||
      IsListed(origins, std::string(origin)))
    return absl::OkStatus();
  return Error(absl::StatusCode::kPermissionDenied,
               "a page from %s may not call this server; if it is yours, add it to --http-origins",
               Quoted(origin));
}

}  // namespace snapgraph
