// METIS: a header, and then a line of neighbours for each node.

#include <string>
#include <tuple>

#include "absl/hash/hash.h"
#include "formats/graphs/graph_feed.h"
#include "formats/graphs/matrices/metis_header.h"
#include "formats/graphs/numbered_nodes.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {
namespace {

class Metis {
 public:
  explicit Metis(GraphFeed& feed) : feed_(feed), directed_(feed.traits().directed) {}

  absl::Status ReadLine(std::string_view line) {
    line = TrimBlanks(line);
    if (line.starts_with('%')) return absl::OkStatus();
    // Between the header and the last node, an empty line is a node without edges.
    if (line.empty() && (!header_ || node_ == header_->nodes)) return absl::OkStatus();
    if (!header_) {
      SG_ASSIGN_OR_RETURN(header_, MetisHeader::Parse(line));
      return absl::OkStatus();
    }
    if (++node_ > header_->nodes) {
      return InvalidArgument(
          "the header declares %d nodes, and more lines follow; note that an empty line is a node",
          header_->nodes);
    }
    const std::string key = std::to_string(node_);
    SG_RETURN_IF_ERROR(feed_.Node(key));
    return header_->ReadRow(line, [&](uint64_t other, std::string_view text) -> absl::Status {
      SG_ASSIGN_OR_RETURN(const float weight, header_->weighted ? feed_.Weight(text) : 1.0F);
      const uint64_t hash = absl::Hash<std::tuple<uint64_t, uint64_t, float>>()(
          {std::min(node_, other), std::max(node_, other), weight});
      imbalance_ += other > node_ ? hash : other < node_ ? -hash : 0;
      ++arcs_;
      pairs_ += other >= node_ ? 1 : 0;
      if (other < node_ && !directed_) return absl::OkStatus();
      return feed_.Edge(key, std::to_string(other), weight, EdgeDirection::kUnstated);
    });
  }

  absl::Status Finish() {
    if (!header_) return InvalidArgument("found no header, which gives the nodes and the edges");
    const bool mirrored = imbalance_ == 0;
    const bool counted =
        (mirrored && pairs_ == header_->edges) || (directed_ && arcs_ == header_->edges);
    if (!counted) {
      if (node_ < header_->nodes) {
        return InvalidArgument(
            "the header declares %d nodes, and the file ends after %d; fetch it again, with the "
            "empty lines that stand for nodes without edges",
            header_->nodes, node_);
      }
      if (mirrored) {
        return InvalidArgument("the header declares %d edges, and there are %d; correct it",
                               header_->edges, pairs_);
      }
      return InvalidArgument(
          "some edge is not listed alike at both its ends; if the header counts directed edges, "
          "pass --directed");
    }
    // Editors drop empty lines from a file's end.
    SG_RETURN_IF_ERROR(CheckDeclaredNodes(header_->nodes, node_));
    while (node_ < header_->nodes) SG_RETURN_IF_ERROR(feed_.Node(std::to_string(++node_)));
    feed_.report().layout = absl::StrFormat(
        "nodes numbered from 1; %s",
        header_->weighted && !feed_.options().unweighted ? "weighted" : "no weights");
    return absl::OkStatus();
  }

 private:
  GraphFeed& feed_;
  const bool directed_;
  std::optional<MetisHeader> header_;
  uint64_t node_ = 0;
  uint64_t arcs_ = 0;
  uint64_t pairs_ = 0;
  uint64_t imbalance_ = 0;  // An edge's two listings cancel in this sum, so it must end at 0.
};

}  // namespace

absl::Status ParseMetis(GraphFeed& feed) {
  feed.text().AllowLongLines();
  return ParseByLines<Metis>(feed);
}

}  // namespace snapgraph
