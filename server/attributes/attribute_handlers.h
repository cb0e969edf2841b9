#ifndef SNAPGRAPH_SERVER_ATTRIBUTES_ATTRIBUTE_HANDLERS_H_
#define SNAPGRAPH_SERVER_ATTRIBUTES_ATTRIBUTE_HANDLERS_H_

#include "proto/attributes.h"
#include "server/api/work.h"
#include "server/attributes/node_filter.h"

namespace snapgraph::handlers {

// From any request that has the fields kind, filter and parameters.
template <class Request>
FilterRequest ConvertFilter(const Request& request) {
  return {request.kind(), request.filter(), ToAttributes(request.parameters())};
}

Consumer<v1::ImportAttributesRequest> ImportAttributes(Engine& engine,
                                                       v1::ImportAttributesResponse& reply);
absl::StatusOr<Producer<v1::ListNodesResponse>> ListNodes(Engine& engine,
                                                          const v1::ListNodesRequest& request);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_ATTRIBUTES_ATTRIBUTE_HANDLERS_H_
