#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_SPARSE_MATRIX_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_SPARSE_MATRIX_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/spectral/slaq/striped_matrix.h"
#include "base/status.h"
#include "base/work_context.h"
#include "base/zeroed_memory.h"
#include "graph/components.h"

namespace snapgraph {

// A matrix whose entries are all in memory. Its rows are in an order that keeps neighbours close.
struct SparseMatrix final : StripedMatrix {
  absl::Status WithStripe(size_t index, absl::FunctionRef<void(const Stripe&)> use) const override;

  // As in a stripe, for all rows.
  std::vector<uint64_t> offsets;
  ZeroedArray<Entry> entries;

  // For each row.
  std::vector<NodeId> nodes;
  std::vector<double> diagonal;
  std::vector<double> scales;  // As NodeScale(), for B.
};

// At least one component must be chosen.
absl::StatusOr<SparseMatrix> MakeSparse(const CsrGraph& graph, Matrix matrix,
                                        const Components& components,
                                        std::span<const size_t> chosen, const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_SPARSE_MATRIX_H_
