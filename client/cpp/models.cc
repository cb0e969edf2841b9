// The calls for trained models and their features.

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

absl::StatusOr<v1::DropFeaturesResponse> Client::DropFeatures(std::string_view graph) const {
  v1::DropFeaturesRequest request;
  request.mutable_graph()->assign(graph);
  return connection_->Call(&Stub::DropFeatures, request);
}

}  // namespace snapgraph
