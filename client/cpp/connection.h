// The client's private part: calls of each shape, with their deadlines, tokens and errors.

#ifndef SNAPGRAPH_CLIENT_CPP_CONNECTION_H_
#define SNAPGRAPH_CLIENT_CPP_CONNECTION_H_

#include <grpcpp/grpcpp.h>

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/status.h"
#include "client/cpp/channel.h"
#include "client/cpp/client.h"
#include "snapgraph/v1/snapgraph.grpc.pb.h"

namespace snapgraph {

using Stub = v1::Snapgraph::Stub;

// Checks that every string is UTF-8. A server could not parse the message, nor say what is wrong.
absl::Status ValidateText(const google::protobuf::Message& message);

// Whether the method that takes such requests is marked IDEMPOTENT.
bool IsIdempotent(const google::protobuf::Descriptor& request);

std::string NewRequestId();

template <class Request>
Request WithRequestId(Request request) {
  if (request.request_id().empty()) request.set_request_id(NewRequestId());
  return request;
}

class Client::Connection {
 public:
  // Decides on the further attempts of one call. Only a cluster gets any.
  class Retries {
   public:
    // With `names_call`, the attempts share an id, by which a cluster applies only one of them.
    Retries(Connection& connection, bool names_call);

    uint64_t call_id() const { return call_id_; }

    // It pauses before it returns true.
    bool ShouldRepeat(const absl::Status& status);

   private:
    Connection& connection_;
    const uint64_t call_id_;
    std::optional<std::chrono::steady_clock::time_point> deadline_;
    int attempts_ = 0;
  };

  explicit Connection(ClientOptions options);

  // Call it first for every attempt. It fails if the options are bad, and there is then no stub.
  absl::Status Prepare(grpc::ClientContext& context, uint64_t call_id = 0) const;
  Stub& stub() { return *stub_; }
  const std::shared_ptr<grpc::Channel>& channel() const { return opened_->channel; }

  // Call it at the end of every attempt. It also notes the position in the reply.
  absl::Status Convert(const grpc::Status& status, const grpc::ClientContext& context);

  void NotePosition(uint64_t position);
  uint64_t position() const { return position_; }

  bool is_cluster() const { return servers_ == Servers::kCluster; }
  // If no server has answered yet, it makes a call that is safe to repeat.
  bool AskIsCluster();

  template <class Request, class Reply>
  absl::StatusOr<Reply> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                          Reply*),
                             const Request& request) {
    SG_RETURN_IF_ERROR(ValidateText(request));
    static const bool is_repeatable =
        IsIdempotent(*Request::descriptor()) || std::is_same_v<Request, v1::WriteRequest>;
    Retries retries(*this, !is_repeatable);
    while (true) {
      grpc::ClientContext context;
      SG_RETURN_IF_ERROR(Prepare(context, retries.call_id()));
      Reply reply;
      absl::Status status = Convert((stub().*method)(&context, request, &reply), context);
      if (status.ok()) return reply;
      if constexpr (std::is_same_v<Request, v1::WriteRequest>) {
        if (request.request_id().empty()) return status;
      }
      if (!retries.ShouldRepeat(status)) return status;
    }
  }

  template <class Request, class Reply, class Item>
  absl::StatusOr<std::vector<Item>> ListAll(
      grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Reply*),
      const google::protobuf::RepeatedPtrField<Item>& (Reply::*field)() const) {
    std::vector<Item> items;
    Request request;
    do {
      SG_ASSIGN_OR_RETURN(const Reply page, Call(method, request));
      items.insert(items.end(), (page.*field)().begin(), (page.*field)().end());
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return items;
  }

  template <class Request, class Reply>
  using StreamMethod = std::unique_ptr<grpc::ClientReader<Reply>> (Stub::*)(grpc::ClientContext*,
                                                                            const Request&);

  // In a cluster it outlasts its server, and the sink still sees one revision, once.
  template <class Request, class Reply>
  absl::Status Stream(StreamMethod<Request, Reply> method, const Request& request,
                      std::type_identity_t<Sink<Reply>> sink) {
    SG_RETURN_IF_ERROR(ValidateText(request));
    if (!AskIsCluster()) return StreamOnce(method, request, sink);
    if (!IsLong(request)) return StreamWhole(method, request, sink);
    if constexpr (requires { request.graph(); }) {
      // Without a lease, as when too many are held, it can go on only if the graph has not changed.
      if (const std::optional<v1::Lease> lease = TryToPin(request.graph())) {
        Request pinned = request;
        pinned.set_graph(lease->graph());
        absl::Status status = StreamResuming(method, pinned, sink);
        Unpin(*lease);
        return status;
      }
    }
    return StreamResuming(method, request, sink);
  }

  template <class Request, class Reply>
  absl::Status StreamOnce(StreamMethod<Request, Reply> method, const Request& request,
                          std::type_identity_t<Sink<Reply>> sink) {
    grpc::ClientContext context;
    SG_RETURN_IF_ERROR(Prepare(context));
    const auto reader = (stub().*method)(&context, request);
    absl::Status status;
    for (Reply reply; status.ok() && reader->Read(&reply);) status = sink(reply);
    if (!status.ok()) context.TryCancel();
    status.Update(Convert(reader->Finish(), context));
    return status;
  }

 private:
  enum class Servers { kUnknown, kAlone, kCluster };

  template <class Request>
  static bool IsLong(const Request& request) {
    if constexpr (std::is_same_v<Request, v1::ListNodesRequest>) {
      if (request.nodes().empty()) return true;
    }
    if constexpr (std::is_same_v<Request, v1::BatchPageRankRequest>) {
      if (request.all()) return true;
    }
    return std::is_same_v<Request, v1::ExportGraphRequest> ||
           std::is_same_v<Request, v1::EmbedAllRequest> || request.ByteSizeLong() > 4096;
  }

  // Holds the messages back until the last has come.
  template <class Request, class Reply>
  absl::Status StreamWhole(StreamMethod<Request, Reply> method, const Request& request,
                           Sink<Reply> sink) {
    Retries retries(*this, /*names_call=*/false);
    std::vector<Reply> replies;
    absl::Status status;
    do {
      replies.clear();
      status = StreamOnce(method, request, [&](const Reply& reply) {
        replies.push_back(reply);
        return absl::OkStatus();
      });
    } while (retries.ShouldRepeat(status));
    for (const Reply& reply : replies) SG_RETURN_IF_ERROR(sink(reply));
    return status;
  }

  // A later attempt passes over the messages that the sink has had, if they are the same.
  template <class Request, class Reply>
  absl::Status StreamResuming(StreamMethod<Request, Reply> method, const Request& request,
                              Sink<Reply> sink) {
    std::optional<Retries> retries;
    std::vector<size_t> hashes;
    absl::Status own;
    absl::Status status;
    do {
      size_t next = 0;
      status = StreamOnce(method, request, [&](const Reply& reply) {
        const size_t hash = HashOf(reply);
        if (next++ < hashes.size())
          return own = hash == hashes[next - 1] ? absl::OkStatus()
                                                : absl::UnavailableError(
                                                      "the server went away, and the next one's "
                                                      "replies differ; start again");
        hashes.push_back(hash);
        retries.reset();
        return own = sink(reply);
      });
      if (!retries) retries.emplace(*this, /*names_call=*/false);
    } while (own.ok() && retries->ShouldRepeat(status));
    return status;
  }

  static size_t HashOf(const google::protobuf::Message& message);
  std::optional<v1::Lease> TryToPin(const std::string& graph);
  void Unpin(const v1::Lease& lease);

  const ClientOptions options_;
  const absl::StatusOr<ClientChannel> opened_;
  std::unique_ptr<Stub> stub_;
  std::atomic<Servers> servers_ = Servers::kUnknown;
  std::atomic<uint64_t> position_ = options_.position;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_CPP_CONNECTION_H_
