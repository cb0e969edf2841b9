// The client's private part: calls of each shape, with their deadlines, tokens and errors.

#ifndef SNAPGRAPH_CLIENT_CPP_CONNECTION_H_
#define SNAPGRAPH_CLIENT_CPP_CONNECTION_H_

#include <grpcpp/grpcpp.h>

#include <memory>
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

class Client::Connection {
 public:
  explicit Connection(ClientOptions options);

  // Call it first for every call. It fails if the options are bad, and there is then no stub.
  absl::Status Prepare(grpc::ClientContext& context) const;

  Stub& stub() { return *stub_; }
  const std::shared_ptr<grpc::Channel>& channel() const { return opened_->channel; }

  absl::Status Convert(const grpc::Status& status, const grpc::ClientContext& context) const;

  template <class Request, class Reply>
  absl::StatusOr<Reply> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                          Reply*),
                             const Request& request) {
    SG_RETURN_IF_ERROR(ValidateText(request));
    grpc::ClientContext context;
    SG_RETURN_IF_ERROR(Prepare(context));
    Reply reply;
    SG_RETURN_IF_ERROR(Convert((stub().*method)(&context, request, &reply), context));
    return reply;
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
  absl::Status Stream(std::unique_ptr<grpc::ClientReader<Reply>> (Stub::*method)(
                          grpc::ClientContext*, const Request&),
                      const Request& request, std::type_identity_t<Sink<Reply>> sink) {
    SG_RETURN_IF_ERROR(ValidateText(request));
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
  const ClientOptions options_;
  const absl::StatusOr<ClientChannel> opened_;
  std::unique_ptr<Stub> stub_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_CPP_CONNECTION_H_
