#include "server/api/authorizer.h"

#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {
namespace {

absl::Status Decide(const Access* rule, Role role, bool read_only) {
  if (role == Role::kNobody) {
    return absl::UnauthenticatedError(
        "this server needs one of its tokens, as 'authorization: Bearer TOKEN'; Snapgraph's "
        "clients take it from SNAPGRAPH_TOKEN or SNAPGRAPH_TOKEN_FILE");
  }
  // Clients, such as those of a later reflection service, fall back on this code.
  if (rule == nullptr) return absl::UnimplementedError("this server has no such method");
  if (role < rule->role) {
    return Error(absl::StatusCode::kPermissionDenied,
                 "this call needs a token for %s, and was given one for %s", RoleName(rule->role),
                 RoleName(role));
  }
  if (read_only && rule->changes_store)
    return absl::FailedPreconditionError(
        "this server is a read-only replica; send changes and jobs to the one that writes");
  return absl::OkStatus();
}

}  // namespace

absl::Status Authorizer::ReadTokens(const std::filesystem::path& path) {
  SG_ASSIGN_OR_RETURN(Tokens tokens, Tokens::Read(path));
  const std::lock_guard lock(mutex_);
  tokens_ = std::make_shared<const Tokens>(std::move(tokens));
  return absl::OkStatus();
}

Role Authorizer::RoleOf(std::string_view authorization) const {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Tokens> tokens = tokens_;
  lock.unlock();
  if (!tokens) return Role::kAdmin;
  if (!absl::EqualsIgnoreCase(std::string(TakeWord(authorization)), "bearer")) return Role::kNobody;
  return tokens->RoleOf(TrimBlanks(authorization));
}

absl::StatusOr<Role> Authorizer::Authorize(const Access* access,
                                           std::string_view authorization) const {
  const Role role = RoleOf(authorization);
  SG_RETURN_IF_ERROR(Decide(access, role, read_only_));
  return role;
}

}  // namespace snapgraph
