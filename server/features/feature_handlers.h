#ifndef SNAPGRAPH_SERVER_FEATURES_FEATURE_HANDLERS_H_
#define SNAPGRAPH_SERVER_FEATURES_FEATURE_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/models.pb.h"

namespace snapgraph::handlers {

Consumer<v1::ImportFeaturesRequest> ImportFeatures(Engine& engine,
                                                   v1::ImportFeaturesResponse& reply);
Work DropFeatures(Engine& engine, const v1::DropFeaturesRequest& request,
                  v1::DropFeaturesResponse& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_FEATURES_FEATURE_HANDLERS_H_
