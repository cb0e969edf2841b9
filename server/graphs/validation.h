#ifndef SNAPGRAPH_SERVER_GRAPHS_VALIDATION_H_
#define SNAPGRAPH_SERVER_GRAPHS_VALIDATION_H_

#include <string_view>

#include "base/status.h"

namespace snapgraph {

// For the name of `what`: a graph, a kind or a model.
absl::Status ValidateName(std::string_view what, std::string_view name);

// For the weight of an edge that comes with a request.
absl::Status ValidateWeight(float weight);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRAPHS_VALIDATION_H_
