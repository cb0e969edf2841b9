#ifndef SNAPGRAPH_SERVER_ENGINE_DESCRIPTORS_H_
#define SNAPGRAPH_SERVER_ENGINE_DESCRIPTORS_H_

#include <memory>
#include <string_view>
#include <utility>

#include "algorithms/spectral/netlsd.h"
#include "storage/store.h"

namespace snapgraph {

// The heat signature of one revision. The whole graph is in memory while it runs.
class SignatureQuery {
 public:
  static absl::StatusOr<SignatureQuery> Prepare(const Store& store, std::string_view graph,
                                                const SignatureOptions& options);

  const GraphRecord& graph() const { return snapshot_->record; }

  absl::StatusOr<Signature> Run(WorkerPool& pool, const Cancellation& cancellation) const;

 private:
  SignatureQuery(std::shared_ptr<const Snapshot> snapshot, const SignatureOptions& options)
      : snapshot_(std::move(snapshot)), options_(options) {}

  std::shared_ptr<const Snapshot> snapshot_;
  SignatureOptions options_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ENGINE_DESCRIPTORS_H_
