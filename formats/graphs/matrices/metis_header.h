#ifndef SNAPGRAPH_FORMATS_GRAPHS_MATRICES_METIS_HEADER_H_
#define SNAPGRAPH_FORMATS_GRAPHS_MATRICES_METIS_HEADER_H_

#include <cstdint>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "base/status.h"

namespace snapgraph {

// The first line of a METIS graph, which says how to read each later one. See section 4.1.1 of
// G. Karypis's METIS manual.
struct MetisHeader {
  static absl::StatusOr<MetisHeader> Parse(std::string_view line);

  // Visits the number of each neighbour on a node's line, and its weight's text if it has one.
  absl::Status ReadRow(std::string_view line,
                       absl::FunctionRef<absl::Status(uint64_t, std::string_view)> visit) const;

  uint64_t nodes = 0;
  uint64_t edges = 0;
  uint64_t leading = 0;  // The sizes and weights of a node, which come before its neighbours.
  bool weighted = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_MATRICES_METIS_HEADER_H_
