#ifndef SNAPGRAPH_FORMATS_GRAPHS_TU_COLLECTION_H_
#define SNAPGRAPH_FORMATS_GRAPHS_TU_COLLECTION_H_

#include <cstdint>
#include <filesystem>
#include <vector>

#include "base/status.h"

namespace snapgraph {

// Nodes are numbered from 0, in the order of the files.
struct SmallGraph {
  uint32_t nodes = 0;
  std::vector<uint32_t> sources;
  std::vector<uint32_t> targets;
};

// Reads a collection in the format of TU Dortmund's graph benchmarks: a directory with NAME_A.txt
// and NAME_graph_indicator.txt, plain or gzipped, or one of these two files. Graph 1 comes first.
// Labels and attributes are not read.
absl::StatusOr<std::vector<SmallGraph>> ReadTuCollection(const std::filesystem::path& path,
                                                         const std::string& encoding);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_TU_COLLECTION_H_
