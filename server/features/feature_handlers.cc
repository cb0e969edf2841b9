#include "server/features/feature_handlers.h"

#include <memory>
#include <optional>
#include <vector>

#include "server/api/messages.h"
#include "server/features/features.h"

namespace snapgraph::handlers {
namespace {

void Fill(const FeatureImport::Result& result, v1::ImportFeaturesResponse& reply) {
  reply.set_nodes(result.nodes);
  reply.set_nodes_without(result.nodes_without);
  reply.set_features(result.counts.indices);
  reply.set_values(result.counts.values);
  reply.set_unknown(result.unknown);
  reply.set_first_unknown(result.first_unknown);
}

}  // namespace

Consumer<v1::ImportFeaturesRequest> ImportFeatures(Engine& engine,
                                                   v1::ImportFeaturesResponse& reply) {
  return [&engine, &reply, held = std::make_shared<std::optional<FeatureImport>>()](
             const Cancellation& cancellation,
             const v1::ImportFeaturesRequest* request) -> absl::StatusOr<Progress> {
    std::optional<FeatureImport>& import = *held;
    if (request != nullptr && !import && request->has_graph()) {
      SG_ASSIGN_OR_RETURN(import, FeatureImport::Begin(engine, request->graph()));
      return Progress::kMore;
    }
    if (request != nullptr && import && request->has_rows()) {
      std::vector<FeatureImport::NodeRow> rows;
      for (const auto& row : request->rows().rows())
        rows.push_back({row.node(), AsSpan(row.indices()), AsSpan(row.values())});
      SG_RETURN_IF_ERROR(import->Add(rows));
      return Progress::kMore;
    }
    if (request == nullptr || !import || !request->has_commit())
      return InvalidArgument(
          "features are a graph's name, then batches of rows, and then a commit; nothing was "
          "changed");
    SG_ASSIGN_OR_RETURN(const FeatureImport::Result result, import->Commit(cancellation));
    Fill(result, reply);
    return Progress::kDone;
  };
}

Work DropFeatures(Engine& engine, const v1::DropFeaturesRequest& request,
                  v1::DropFeaturesResponse& reply) {
  return [&engine, &request, &reply](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const bool dropped,
                        snapgraph::DropFeatures(engine.store(), request.graph()));
    reply.set_dropped(dropped);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::handlers
