// The calls for feeds, leases and clusters.

#include <string>
#include <vector>

#include "client/cpp/client.h"
#include "client/cpp/connection.h"

namespace snapgraph {

absl::StatusOr<v1::Feed> Client::AttachFeed(const v1::AttachFeedRequest& request) const {
  return connection_->Call(&Stub::AttachFeed, request);
}

absl::Status Client::DetachFeed(std::string_view graph, std::string_view topic) const {
  v1::DetachFeedRequest request;
  request.mutable_graph()->assign(graph);
  request.mutable_topic()->assign(topic);
  return connection_->Call(&Stub::DetachFeed, request).status();
}

absl::StatusOr<std::vector<v1::Feed>> Client::ListFeeds(std::string_view graph) const {
  v1::ListFeedsRequest request;
  request.mutable_graph()->assign(graph);
  SG_ASSIGN_OR_RETURN(const v1::ListFeedsResponse reply,
                      connection_->Call(&Stub::ListFeeds, request));
  return std::vector<v1::Feed>(reply.feeds().begin(), reply.feeds().end());
}

absl::StatusOr<v1::Lease> Client::PinGraph(const v1::PinGraphRequest& request) const {
  return connection_->Call(&Stub::PinGraph, request);
}

absl::StatusOr<std::vector<v1::Lease>> Client::ListLeases() const {
  SG_ASSIGN_OR_RETURN(const v1::ListLeasesResponse reply,
                      connection_->Call(&Stub::ListLeases, v1::ListLeasesRequest()));
  return std::vector<v1::Lease>(reply.leases().begin(), reply.leases().end());
}

absl::Status Client::UnpinGraph(uint64_t lease) const {
  v1::UnpinGraphRequest request;
  request.set_id(lease);
  return connection_->Call(&Stub::UnpinGraph, request).status();
}

absl::StatusOr<v1::Cluster> Client::GetCluster() const {
  return connection_->Call(&Stub::GetCluster, v1::GetClusterRequest());
}

absl::StatusOr<v1::Cluster> Client::ForgetMember(std::string_view name) const {
  v1::ForgetMemberRequest request;
  request.mutable_name()->assign(name);
  return connection_->Call(&Stub::ForgetMember, request);
}

absl::Status Client::CopyStore(Sink<v1::CopyStoreResponse> sink) const {
  // No other server's files could go on from where one's broke off.
  Connection::Retries retries(*connection_, /*names_call=*/false);
  bool has_begun = false;
  absl::Status status;
  do {
    status = connection_->StreamOnce(&Stub::CopyStore, v1::CopyStoreRequest(),
                                     [&](const v1::CopyStoreResponse& piece) {
                                       has_begun = true;
                                       return sink(piece);
                                     });
  } while (!has_begun && retries.ShouldRepeat(status));
  return status;
}

uint64_t Client::position() const { return connection_->position(); }
bool Client::is_cluster() const { return connection_->is_cluster(); }

}  // namespace snapgraph
