// The calls for trained models and their features.

#include <utility>

#include "client/cpp/connection.h"

namespace snapgraph {
namespace {

template <class Request>
Request NameModel(std::string_view graph, std::string_view model) {
  Request request;
  request.mutable_graph()->assign(graph);
  request.mutable_model()->assign(model);
  return request;
}

}  // namespace

absl::StatusOr<v1::Job> Client::TrainModel(const v1::TrainModelRequest& request) const {
  return connection_->Call(&Stub::TrainModel, request);
}

absl::StatusOr<v1::Model> Client::PublishModel(std::string_view graph,
                                               std::string_view model) const {
  return connection_->Call(&Stub::PublishModel, NameModel<v1::PublishModelRequest>(graph, model));
}

absl::StatusOr<v1::Model> Client::GetModel(std::string_view graph, std::string_view model) const {
  return connection_->Call(&Stub::GetModel, NameModel<v1::GetModelRequest>(graph, model));
}

absl::StatusOr<v1::Model> Client::DropModel(std::string_view graph, std::string_view model) const {
  return connection_->Call(&Stub::DropModel, NameModel<v1::DropModelRequest>(graph, model));
}

absl::StatusOr<std::vector<v1::Model>> Client::ListModels(std::string_view graph) const {
  v1::ListModelsRequest request;
  request.mutable_graph()->assign(graph);
  SG_ASSIGN_OR_RETURN(const v1::ListModelsResponse reply,
                      connection_->Call(&Stub::ListModels, request));
  return std::vector<v1::Model>(reply.models().begin(), reply.models().end());
}

absl::Status Client::FindNearestNodes(const v1::FindNearestNodesRequest& request,
                                      Sink<v1::FindNearestNodesResponse> sink) const {
  return connection_->Stream(&Stub::FindNearestNodes, request, sink);
}

absl::StatusOr<v1::ImportFeaturesResponse> Client::ImportFeatures(
    std::string_view graph, absl::FunctionRef<absl::Status(Sink<FeatureRow>)> produce) const {
  constexpr size_t kBatchBytes = size_t{256} << 10;
  v1::ImportFeaturesRequest message;
  message.mutable_graph()->assign(graph);
  SG_RETURN_IF_ERROR(ValidateText(message));
  grpc::ClientContext context;
  SG_RETURN_IF_ERROR(connection_->Prepare(context));
  v1::ImportFeaturesResponse reply;
  const auto writer = connection_->stub().ImportFeatures(&context, &reply);
  // A write fails when the call is over, and only Finish() tells why.
  bool open = true;
  const auto send = [&] {
    open = open && writer->Write(message);
    message.mutable_rows()->Clear();
    return open ? absl::OkStatus() : absl::AbortedError("the call is over");
  };
  size_t bytes = 0;
  absl::Status status = send();
  if (status.ok()) {
    status = produce([&](const FeatureRow& row) {
      SG_RETURN_IF_ERROR(ValidateText(row));
      *message.mutable_rows()->add_rows() = row;
      bytes += row.ByteSizeLong();
      if (bytes < kBatchBytes) return absl::OkStatus();
      bytes = 0;
      return send();
    });
  }
  if (status.ok()) status = send();
  if (status.ok()) {
    message.mutable_commit();
    writer->WriteLast(message, {});
  } else if (open) {
    context.TryCancel();
    writer->Finish();
    return status;
  }
  SG_RETURN_IF_ERROR(connection_->Convert(writer->Finish(), context));
  return reply;
}

absl::StatusOr<v1::DropFeaturesResponse> Client::DropFeatures(std::string_view graph) const {
  v1::DropFeaturesRequest request;
  request.mutable_graph()->assign(graph);
  return connection_->Call(&Stub::DropFeatures, request);
}

}  // namespace snapgraph
