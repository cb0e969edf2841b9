#ifndef SNAPGRAPH_BENCH_PLAIN_GRAPH_H_
#define SNAPGRAPH_BENCH_PLAIN_GRAPH_H_

#include <string>

#include "formats/graphs/edge_lists/edge_list.h"
#include "storage/store.h"

namespace snapgraph {

// As the graph "bench". Self-loops are left out. NetworKit counts them twice, which is another
// PageRank, and in a graph that has any it rescans a row for every degree that it needs.
inline absl::Status ImportWithoutLoops(const std::string& path, Store& store) {
  SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path, "UTF-8"));
  SG_ASSIGN_OR_RETURN(EdgeListReader file, EdgeListReader::Open(lines, {.unweighted = true}));
  SG_ASSIGN_OR_RETURN(const auto import, store.BeginImport({.name = "bench"}));
  SG_RETURN_IF_ERROR(file.ReadAll([&](const EdgeRow& row) {
    const KeyedEdge edge{row.source, row.target};
    return row.source == row.target ? absl::OkStatus() : import->Add({&edge, 1});
  }));
  return import->Commit(Cancellation()).status();
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BENCH_PLAIN_GRAPH_H_
