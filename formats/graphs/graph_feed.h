#ifndef SNAPGRAPH_FORMATS_GRAPHS_GRAPH_FEED_H_
#define SNAPGRAPH_FORMATS_GRAPHS_GRAPH_FEED_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/graphs/edge_lists/numbering_check.h"
#include "formats/graphs/graph_file.h"
#include "formats/graphs/kind_prefixer.h"
#include "formats/io/line_reader.h"

namespace snapgraph {

// How deep lists, elements and dictionaries may nest.
inline constexpr size_t kMaxNesting = 100;

// Which way a file says that an edge runs.
enum class EdgeDirection { kUnstated, kDirected, kUndirected };

// Gives a format's parser its text and options, and passes its nodes and edges to the sink. It
// checks keys, and decides direction and kinds, in the same way for every format. Its errors name
// no line.
class GraphFeed {
 public:
  GraphFeed(LineReader& text, const GraphFileOptions& options, GraphSink& sink);

  LineReader& text() { return text_; }
  const GraphFileOptions& options() const { return options_; }
  GraphFileReport& report() { return report_; }

  // A parser may change these until its first node or edge.
  GraphTraits& traits() { return traits_; }

  // For a file that tells the direction before its edges do.
  void Expect(EdgeDirection direction);

  // For a file with two sets of nodes: declares these kinds, unless the user named others or none.
  void SuggestKinds(const char* first, const char* second);

  // For a format that does not say whether sources and targets share their ids. Unless the user
  // has said so, Finish() asks if they look numbered separately.
  void CheckNumbering();

  // `key` with the prefix of kind 0 or 1, if there are kinds. Valid until the next call for that
  // side.
  std::string_view KeyOnSide(size_t side, std::string_view key);

  // Parses an edge's weight. If weights are ignored, it returns 1 whatever the text.
  absl::StatusOr<float> Weight(std::string_view text) const;

  absl::Status Node(std::string_view key);
  absl::Status Edge(std::string_view source, std::string_view target, float weight,
                    EdgeDirection direction);

  // Edge() for a format that lists bare pairs: it puts any kinds before the keys.
  absl::Status Pair(std::string_view source, std::string_view target, float weight);

  // Node() and Edge() for keys that are known to be valid.
  absl::Status CheckedNode(std::string_view key, bool hidden);
  absl::Status CheckedAttributes(NodeAttributes node);
  absl::Status CheckedEdge(std::string_view source, std::string_view target, EdgeValue value,
                           EdgeDirection direction);

  // Takes the parser's outcome. An error of the sink's comes back as the sink gave it.
  absl::StatusOr<GraphFileReport> Finish(const absl::Status& outcome);

  uint64_t edges() const { return edges_; }

 private:
  absl::Status CheckKey(std::string_view key) const;
  absl::Status BeginOnce();
  absl::Status RecordSinkStatus(absl::Status status);

  LineReader& text_;
  const GraphFileOptions& options_;
  GraphSink& sink_;
  GraphTraits traits_;
  GraphFileReport report_;
  KindPrefixer prefixer_;
  absl::Status sink_status_;
  std::optional<NumberingCheck> numbering_;

  uint64_t edges_ = 0;
  bool begun_ = false;
  bool keys_need_kinds_ = false;
};

// Runs a parser that has ReadLine(line) and Finish(), and says where its errors lie.
template <class Parser, class... Arguments>
absl::Status ParseByLines(GraphFeed& feed, const Arguments&... arguments) {
  Parser parser(feed, arguments...);
  LineReader& text = feed.text();
  SG_RETURN_IF_ERROR(text.ForEach([&](std::string_view line) {
    return text.line_number() <= feed.options().skip_lines ? absl::OkStatus()
                                                           : parser.ReadLine(line);
  }));
  return text.Locate(0, parser.Finish());
}

// One for each format. Each sets the report's layout.
absl::Status ParseEdgeList(GraphFeed& feed);
absl::Status ParseJsonLines(GraphFeed& feed);
absl::Status ParseNodeLink(GraphFeed& feed);
absl::Status ParseNetworkx(GraphFeed& feed);
absl::Status ParseAdjacencyList(GraphFeed& feed);
absl::Status ParseMatrixMarket(GraphFeed& feed);
absl::Status ParseMatrixTable(GraphFeed& feed);
absl::Status ParseMetis(GraphFeed& feed);
absl::Status ParsePajek(GraphFeed& feed);
absl::Status ParseGml(GraphFeed& feed);
absl::Status ParseGraphml(GraphFeed& feed);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_GRAPH_FEED_H_
