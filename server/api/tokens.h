#ifndef SNAPGRAPH_SERVER_API_TOKENS_H_
#define SNAPGRAPH_SERVER_API_TOKENS_H_

#include <array>
#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"

namespace snapgraph {

// Each may do all that those before it may.
enum class Role { kNobody, kRead, kWrite, kAdmin };

std::string_view RoleName(Role role);

// The bearer tokens that a server accepts. It keeps only their digests.
class Tokens {
 public:
  // Each line is a role and a token, or a comment. An error names the line, and never its text.
  static absl::StatusOr<Tokens> Read(const std::filesystem::path& path);

  // Its time tells nothing of the known tokens but their number.
  Role RoleOf(std::string_view token) const;

 private:
  using Digest = std::array<unsigned char, 32>;

  static Digest DigestOf(std::string_view token);

  std::vector<std::pair<Digest, Role>> known_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_TOKENS_H_
