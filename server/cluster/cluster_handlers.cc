#include "server/cluster/cluster_handlers.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include "base/text.h"
#include "proto/times.h"
#include "server/api/messages.h"
#include "server/cluster/members.h"
#include "server/cluster/pins.h"

namespace snapgraph::handlers {
namespace {

void FillLease(const HeldRevision& held, v1::Lease& message) {
  message.set_id(held.id);
  message.set_graph(held.name);
  message.set_revision(held.revision);
}

}  // namespace

absl::Status GetCluster(Engine& engine, const v1::GetClusterRequest& /*request*/,
                        v1::Cluster& reply) {
  if (engine.cluster() == nullptr) return absl::OkStatus();
  const ClusterInfo info = engine.cluster()->info();
  reply.set_server(info.server);
  reply.set_position(info.position);
  reply.set_log_start(info.log_start);
  for (const ClusterInfo::Member& member : info.members) {
    v1::Cluster::Member& message = *reply.add_members();
    message.set_name(member.name);
    message.set_state(static_cast<v1::Cluster::Member::State>(member.state + 1));
    message.set_position(member.position);
    message.set_version(member.version);
    message.set_error(Printable(member.error));
    FillTime(member.heartbeat_time, *message.mutable_heartbeat_time());
  }
  return absl::OkStatus();
}

absl::Status ForgetMember(Engine& engine, const v1::ForgetMemberRequest& request,
                          v1::Cluster& reply) {
  SG_ASSIGN_OR_RETURN(Cluster* const cluster, ClusterOf(engine));
  SG_RETURN_IF_ERROR(cluster->Forget(request.name()));
  return GetCluster(engine, {}, reply);
}

absl::StatusOr<Producer<v1::CopyStoreResponse>> CopyStore(Engine& engine,
                                                          const v1::CopyStoreRequest& /*request*/) {
  return
      [&engine, files = std::shared_ptr<StoreFiles>()](
          const Cancellation&, v1::CopyStoreResponse& reply) mutable -> absl::StatusOr<Progress> {
        if (!files) {
          SG_ASSIGN_OR_RETURN(files, FilesForPeer(engine));
        }
        SG_ASSIGN_OR_RETURN(StoreFiles::Piece piece, files->Read(kMessageBytes));
        reply.set_file(std::move(piece.file));
        reply.set_data(std::move(piece.bytes));
        reply.set_total_bytes(files->total_bytes());
        return files->at_end() ? Progress::kDone : Progress::kMore;
      };
}

absl::Status PinGraph(Engine& engine, const v1::PinGraphRequest& request, v1::Lease& reply) {
  const std::chrono::seconds idle(
      request.has_idle() ? std::clamp<int64_t>(request.idle().seconds(), 0, 1'000'000) : 600);
  SG_ASSIGN_OR_RETURN(const HeldRevision held, PinRevision(engine, request.graph(), idle));
  FillLease(held, reply);
  return absl::OkStatus();
}

absl::Status ListLeases(Engine& engine, const v1::ListLeasesRequest& /*request*/,
                        v1::ListLeasesResponse& reply) {
  for (const HeldRevision& held : PinnedRevisions(engine)) FillLease(held, *reply.add_leases());
  return absl::OkStatus();
}

absl::Status UnpinGraph(Engine& engine, const v1::UnpinGraphRequest& request,
                        v1::UnpinGraphResponse& /*reply*/) {
  return UnpinRevision(engine, request.id());
}

}  // namespace snapgraph::handlers
