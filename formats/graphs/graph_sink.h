#ifndef SNAPGRAPH_FORMATS_GRAPHS_GRAPH_SINK_H_
#define SNAPGRAPH_FORMATS_GRAPHS_GRAPH_SINK_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/attributes.h"
#include "base/status.h"
#include "graph/edge.h"

namespace snapgraph {

// What a graph is, apart from its nodes and edges.
struct GraphTraits {
  bool directed = false;
  std::vector<std::string> kinds;
  std::optional<double> scale;
  bool timed = false;
  std::vector<EventType> event_types;  // Those that an export declares.
  std::vector<Field> empty_fields;     // Likewise. No node has a value in them.
  bool sums_repeats = false;  // Whether the format adds up the weights of one source and target.
};

// Takes a graph piece by piece. Keys are valid, and weights finite and at least 0. A stamp's events
// are of the types in the file's report. An edge may come
// before its nodes or without them, and either may come twice.
class GraphSink {
 public:
  virtual ~GraphSink() = default;

  // Once, before all else.
  virtual absl::Status Begin(const GraphTraits& traits) = 0;
  virtual absl::Status AddNode(std::string_view key, bool hidden) = 0;
  virtual absl::Status AddAttributes(NodeAttributes node) = 0;  // They are valid.
  virtual absl::Status AddEdge(std::string_view source, std::string_view target,
                               EdgeValue value) = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_GRAPH_SINK_H_
