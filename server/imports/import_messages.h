// Imports and their results, to and from messages.

#ifndef SNAPGRAPH_SERVER_IMPORTS_IMPORT_MESSAGES_H_
#define SNAPGRAPH_SERVER_IMPORTS_IMPORT_MESSAGES_H_

#include <vector>

#include "formats/graphs/graph_file.h"
#include "server/imports/importer.h"
#include "snapgraph/v1/graphs.pb.h"

namespace snapgraph::handlers {

using ImportRequest = v1::ImportGraphRequest;

// For a header, or a request to create a graph.
template <class Message>
ImportOptions ConvertTraits(const Message& message) {
  return {.name = message.graph(),
          .directed = message.directed(),
          .kinds = {message.kinds().begin(), message.kinds().end()},
          .scale = message.has_scale() ? std::optional(message.scale()) : std::nullopt};
}

absl::StatusOr<ImportOptions> ConvertHeader(const ImportRequest::Header& header);
absl::StatusOr<GraphFileOptions> ConvertFile(const ImportRequest::Header& header);

// The result refers to the message's text. It may add to the event types.
absl::StatusOr<std::vector<KeyedEdge>> ConvertEdges(const ImportRequest::Edges& edges, bool timed,
                                                    EventTypes& event_types);

// For a batch with source_numbers. The keys are valid during each call of `add`.
absl::Status ConvertNumberedEdges(const ImportRequest::Edges& edges, const ImportOptions& options,
                                  absl::FunctionRef<absl::Status(std::span<const KeyedEdge>)> add);

void FillImport(const ImportResult& result, v1::ImportGraphResponse& reply);
// Adds one more file's.
void FillReport(const GraphFileReport& report, v1::ImportGraphResponse& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_IMPORTS_IMPORT_MESSAGES_H_
