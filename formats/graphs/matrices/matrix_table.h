// An adjacency matrix as delimited text, bare or with a row and a column of labels.

#ifndef SNAPGRAPH_FORMATS_GRAPHS_MATRICES_MATRIX_TABLE_H_
#define SNAPGRAPH_FORMATS_GRAPHS_MATRICES_MATRIX_TABLE_H_

#include <span>
#include <string_view>

#include "formats/graphs/edge_lists/edge_layout.h"

namespace snapgraph {

enum class MatrixFit { kNone, kPossible, kSure };

// Judges a file by its first lines, as ContentLines() gives them. `whole` says that they are all.
MatrixFit FitMatrix(std::span<const std::string_view> lines, bool whole,
                    const EdgeListOptions& options);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_MATRICES_MATRIX_TABLE_H_
