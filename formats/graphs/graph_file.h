// Reads a graph from a file of any format that docs/formats.md describes.

#ifndef SNAPGRAPH_FORMATS_GRAPHS_GRAPH_FILE_H_
#define SNAPGRAPH_FORMATS_GRAPHS_GRAPH_FILE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "formats/graphs/edge_lists/edge_layout.h"
#include "formats/graphs/edge_lists/skipped_rows.h"
#include "formats/graphs/graph_sink.h"
#include "formats/io/input_file.h"

namespace snapgraph {

// What the user says of a file. Whatever is absent or empty is worked out.
struct GraphFileOptions : EdgeListOptions {
  std::string format;  // One of GraphFormats().
  std::optional<bool> directed;
  std::string keys_from;    // The attribute that holds a node's key, or "id".
  std::string weight_from;  // The attribute that holds an edge's weight.
};

// How a file was read, for a person to check.
struct GraphFileReport {
  std::string format;

  std::string layout;
  std::vector<std::string> notes;  // What was passed over, with the option that would read it.
  SkippedRows skipped;
  EventTypes event_types;  // The options', and then any that the file added.
  std::string dates;       // As in TimeFormat.
};

std::vector<std::string> GraphFormats();

// A format's name for a person, as in "read as an edge list".
std::string_view FormatTitle(std::string_view format);

// Streams a graph into `sink`, whose errors are passed on as they are. An error about the file is
// INVALID_ARGUMENT, and names the file, the line and the remedy. Memory does not grow with the
// edges; it grows with the nodes only where labels stand in for their ids.
absl::StatusOr<GraphFileReport> ReadGraph(InputFile file, const GraphFileOptions& options,
                                          GraphSink& sink);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_GRAPH_FILE_H_
