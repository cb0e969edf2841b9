#include "server/api/authorizer.h"

#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "formats/tables/field_splitter.h"
#include "server/grpc/health.h"

namespace snapgraph {
namespace {

constexpr std::string_view kOwnService = "/snapgraph.v1.Snapgraph/";
constexpr std::string_view kReflection =
    "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";

// Null for an unknown method.
const Access* AccessOf(std::string_view path) {
  static constexpr Access kReflectionAccess{Role::kRead};
  if (path == kReflection) return &kReflectionAccess;
  const Method* const method = FindMethod(path);
  return method == nullptr ? nullptr : &method->access;
}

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

absl::StatusOr<Role> Authorizer::Authorize(const Access& access,
                                           std::string_view authorization) const {
  const Role role = RoleOf(authorization);
  SG_RETURN_IF_ERROR(Decide(&access, role, read_only_));
  return role;
}

absl::Status Authorizer::CheckIsProbe(std::string_view path) {
  if (path == kHealthCheckPath || path == kHealthWatchPath) return absl::OkStatus();
  return absl::PermissionDeniedError("this address answers health checks only");
}

absl::Status Authorizer::Check(std::string_view path, std::string_view authorization) const {
  if (CheckIsProbe(path).ok()) return absl::OkStatus();
  absl::Status status = Decide(AccessOf(path), RoleOf(authorization), read_only_);
  if (!status.ok())
    metrics_.RecordRefusal(path.starts_with(kOwnService) ? path.substr(kOwnService.size()) : "",
                           status.code());
  return status;
}

}  // namespace snapgraph
