#ifndef SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EDGE_LIST_H_
#define SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EDGE_LIST_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "formats/graphs/edge_lists/edge_layout.h"
#include "formats/graphs/kind_prefixer.h"
#include "formats/io/line_reader.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {

// Streams the edges of a delimited text file, in constant memory. An error about the file names
// it, the line and the remedy.
class EdgeListReader {
 public:
  // The keys are valid, and have their kinds' prefixes. The weight is finite and at least 0.
  using Sink = absl::FunctionRef<absl::Status(std::string_view source, std::string_view target,
                                              float weight)>;

  // Only an export has rows for nodes.
  using NodeSink = absl::FunctionRef<absl::Status(std::string_view key, bool hidden)>;

  // Works out the layout of lines that are known to be an edge list. They must outlive the reader.
  static absl::StatusOr<EdgeListReader> Open(LineReader& lines, EdgeListOptions options);

  // Like Open(), but a file that declares another format is an error. With `on_idle`, the lines are
  // a pipe whose rows should be acted on as they come: the layout is worked out from the first to
  // arrive, and ReadAll() calls it before it waits for more.
  static absl::StatusOr<EdgeListReader> OpenPairs(LineReader& lines, EdgeListOptions options,
                                                  std::function<absl::Status()> on_idle = nullptr);

  const EdgeLayout& layout() const { return layout_; }

  // Passes on every row, up to the first error. Only an export may have none. Call it once.
  absl::Status ReadAll(Sink sink, NodeSink node_sink);
  absl::Status ReadAll(Sink sink) {
    return ReadAll(sink, [](std::string_view, bool) { return absl::OkStatus(); });
  }

 private:
  struct Edge {
    std::string_view source;
    std::string_view target;
    float weight = 1;
  };

  EdgeListReader(LineReader& lines, EdgeListOptions options, EdgeLayout layout);

  absl::Status CheckComment(std::string_view line, bool among_rows);
  absl::Status CheckLooseQuote(std::string_view line);
  absl::Status SplitRow(std::string_view line);
  absl::Status CheckId(size_t side) const;
  absl::StatusOr<Edge> ParseEdge();
  absl::Status PassExported(const Edge& edge, Sink sink, NodeSink node_sink) const;

  LineReader& lines_;
  EdgeListOptions options_;
  EdgeLayout layout_;
  FieldSplitter splitter_;
  uint64_t loose_quote_line_ = 0;
  std::string joined_;  // A row that spans lines.
  KindPrefixer prefixer_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EDGE_LIST_H_
