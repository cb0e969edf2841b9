#include "server/rpc/gate.h"

#include <map>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "formats/io/field_splitter.h"

namespace snapgraph {
namespace {

struct Rule {
  Role role;
  bool changes_store = false;
};

constexpr std::string_view kOwnService = "/snapgraph.v1.Snapgraph/";
constexpr std::string_view kReflection =
    "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";

// Null for an unknown method.
const Rule* RuleFor(std::string_view path) {
  static constexpr Rule kRead{Role::kRead};
  static constexpr Rule kWrite{Role::kWrite, true};
  static constexpr Rule kAdmin{Role::kAdmin, true};
  static const std::map<std::string_view, Rule> rules = {
      {"GetGraph", kRead},
      {"ListGraphs", kRead},
      {"ExportGraph", kRead},
      {"ListNeighbors", kRead},
      {"Recommend", kRead},
      {"BatchRecommend", kRead},
      {"PageRank", kRead},
      {"Embed", kRead},
      {"BatchEmbed", kRead},
      {"EmbedAll", kRead},
      {"ScoreLinks", kRead},
      {"DescribeGraph", kRead},
      {"CompareGraphs", kRead},
      {"FindNearestGraphs", kRead},
      {"MeasureDrift", kRead},
      {"DescribeCollection", kRead},
      {"DescribePoints", kRead},
      {"CompareSignatures", kRead},
      {"GetModel", kRead},
      {"ListModels", kRead},
      {"FindNearestNodes", kRead},
      {"GetJob", kRead},
      {"ListJobs", kRead},
      {"CancelJob", kRead},
      // A job only reads its graphs. But it is on record, and replicas would each number their own.
      {"StartJob", {Role::kRead, true}},
      {"ImportGraph", kWrite},
      {"CreateGraph", kWrite},
      {"Write", kWrite},
      {"StreamWrites", kWrite},
      {"ImportFeatures", kWrite},
      {"TrainModel", kWrite},
      {"PublishModel", kWrite},
      {"DropModel", kWrite},
      {"DropFeatures", kWrite},
      {"DropGraph", kAdmin},
      {"PurgeGraph", kAdmin},
      {"CreateBackup", kAdmin},
      {"DeleteBackup", kAdmin},
      {"ListBackups", {Role::kAdmin}},
      {"VerifyBackup", {Role::kAdmin}},
  };
  if (path == kReflection) return &kRead;
  if (!path.starts_with(kOwnService)) return nullptr;
  const auto found = rules.find(path.substr(kOwnService.size()));
  return found == rules.end() ? nullptr : &found->second;
}

absl::Status Decide(const Rule* rule, Role role, bool read_only) {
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

absl::Status Gate::ReadTokens(const std::filesystem::path& path) {
  SG_ASSIGN_OR_RETURN(Tokens tokens, Tokens::Read(path));
  const std::lock_guard lock(mutex_);
  tokens_ = std::make_shared<const Tokens>(std::move(tokens));
  return absl::OkStatus();
}

Role Gate::RoleOf(std::string_view authorization) const {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Tokens> tokens = tokens_;
  lock.unlock();
  if (!tokens) return Role::kAdmin;
  if (!absl::EqualsIgnoreCase(std::string(TakeWord(authorization)), "bearer")) return Role::kNobody;
  return tokens->RoleOf(TrimBlanks(authorization));
}

absl::Status Gate::CheckIsProbe(std::string_view path) {
  if (path == "/grpc.health.v1.Health/Check" || path == "/grpc.health.v1.Health/Watch")
    return absl::OkStatus();
  return absl::PermissionDeniedError("this address answers health checks only");
}

absl::Status Gate::Check(std::string_view path, std::string_view authorization) const {
  if (CheckIsProbe(path).ok()) return absl::OkStatus();
  absl::Status status = Decide(RuleFor(path), RoleOf(authorization), read_only_);
  if (!status.ok())
    metrics_.RecordRefusal(path.starts_with(kOwnService) ? path.substr(kOwnService.size()) : "",
                           status.code());
  return status;
}

}  // namespace snapgraph
