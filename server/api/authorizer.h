#ifndef SNAPGRAPH_SERVER_API_AUTHORIZER_H_
#define SNAPGRAPH_SERVER_API_AUTHORIZER_H_

#include <filesystem>
#include <memory>
#include <mutex>
#include <string_view>

#include "base/status.h"
#include "server/api/methods.h"
#include "server/api/tokens.h"

namespace snapgraph {

// Decides who may make which call. Thread-safe.
class Authorizer {
 public:
  // Until it has read tokens, every caller is an admin.
  explicit Authorizer(bool read_only) : read_only_(read_only) {}

  // On an error, any earlier tokens stay.
  absl::Status ReadTokens(const std::filesystem::path& path);

  // Returns the caller's role, or refuses the call. `authorization` is the header of that name.
  // `access` is null for an unknown method, which is always refused.
  absl::StatusOr<Role> Authorize(const Access* access, std::string_view authorization) const;

 private:
  Role RoleOf(std::string_view authorization) const;

  const bool read_only_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Tokens> tokens_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_AUTHORIZER_H_
