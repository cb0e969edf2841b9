#include "server/engine/descriptors.h"

#include "storage/whole_graph.h"

namespace snapgraph {

absl::StatusOr<SignatureQuery> SignatureQuery::Prepare(const Store& store, std::string_view graph,
                                                       const SignatureOptions& options) {
  SG_RETURN_IF_ERROR(options.slaq.Validate());
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  return SignatureQuery(std::move(snapshot), options);
}

absl::StatusOr<Signature> SignatureQuery::Run(WorkerPool& pool,
                                              const Cancellation& cancellation) const {
  SG_ASSIGN_OR_RETURN(const CsrGraph graph, ReadUndirected(*snapshot_, cancellation));
  return HeatSignature(graph, options_, pool, cancellation);
}

}  // namespace snapgraph
