#ifndef SNAPGRAPH_SERVER_API_AUTHORIZER_H_
#define SNAPGRAPH_SERVER_API_AUTHORIZER_H_

#include <filesystem>
#include <memory>
#include <mutex>
#include <string_view>

#include "base/status.h"
#include "server/api/methods.h"
#include "server/api/tokens.h"
#include "server/metrics/metrics.h"

namespace snapgraph {

// Decides who may make which call. Every call to every service passes it before its request is
// read, and a method that it has no rule for is refused. Thread-safe.
class Authorizer {
 public:
  // Without tokens, every caller is an admin.
  Authorizer(Metrics& metrics, bool read_only) : metrics_(metrics), read_only_(read_only) {}

  // On an error, any earlier tokens stay.
  absl::Status ReadTokens(const std::filesystem::path& path);

  // `path` is as in "/snapgraph.v1.Snapgraph/Embed", and `authorization` the metadata of that name.
  absl::Status Check(std::string_view path, std::string_view authorization) const;

  // For the address that answers probes and nothing else.
  static absl::Status CheckIsProbe(std::string_view path);

  // The same for a call that has passed once, with the tokens as they are now. It counts no
  // refusal.
  absl::StatusOr<Role> Authorize(const Access& access, std::string_view authorization) const;

 private:
  Role RoleOf(std::string_view authorization) const;

  Metrics& metrics_;
  const bool read_only_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Tokens> tokens_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_AUTHORIZER_H_
