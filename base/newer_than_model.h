#ifndef SNAPGRAPH_BASE_NEWER_THAN_MODEL_H_
#define SNAPGRAPH_BASE_NEWER_THAN_MODEL_H_

#include <string_view>

#include "base/reason.h"
#include "base/status.h"

namespace snapgraph {

// The NOT_FOUND for a node that the graph has and a model lacks. Both arguments are phrases, such
// as "the node 'a'" and "the model 'm'".
inline absl::Status NewerThanModelError(std::string_view node,
                                        std::string_view model = "the model") {
  return WithReason(
      kNewerThanModel,
      Error(absl::StatusCode::kNotFound,
            "%s is newer than %s; train it again, or ask without a model", node, model));
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_NEWER_THAN_MODEL_H_
