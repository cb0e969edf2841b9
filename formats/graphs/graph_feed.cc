#include "formats/graphs/graph_feed.h"

#include <utility>

#include "base/node_key.h"
#include "base/node_kind.h"
#include "base/text.h"

namespace snapgraph {

GraphFeed::GraphFeed(LineReader& text, const GraphFileOptions& options, GraphSink& sink)
    : text_(text),
      options_(options),
      sink_(sink),
      traits_{options.directed.value_or(false), options.kinds.value_or(std::vector<std::string>())},
      report_{.event_types = options.event_types},
      keys_need_kinds_(!traits_.kinds.empty()) {}

void GraphFeed::Expect(EdgeDirection direction) {
  if (!begun_ && direction == EdgeDirection::kDirected)
    traits_.directed = options_.directed.value_or(true);
}

void GraphFeed::SuggestKinds(const char* first, const char* second) {
  if (options_.kinds) return;
  traits_.kinds = {first, second};
  report_.notes.push_back(absl::StrFormat(
      "the file has two sets of nodes, so keys start with %s: or %s:; --kinds gives other names",
      first, second));
}

void GraphFeed::CheckNumbering() {
  if (!options_.kinds && traits_.kinds.empty()) numbering_.emplace();
}

std::string_view GraphFeed::KeyOnSide(size_t side, std::string_view key) {
  return prefixer_.Prefix(traits_.kinds, side, key);
}

absl::StatusOr<float> GraphFeed::Weight(std::string_view text) const {
  if (options_.unweighted) return 1.0F;
  return ParseWeight(text, options_.decimal_mark.value_or(DecimalMark::kPoint));
}

absl::Status GraphFeed::CheckKey(std::string_view key) const {
  SG_RETURN_IF_ERROR(ValidateKey(key));
  SG_RETURN_IF_ERROR(CheckKeyHasId(traits_.kinds, key));
  if (!keys_need_kinds_ || KindOfKey(traits_.kinds, key) != nullptr) return absl::OkStatus();
  return InvalidArgument(
      "the file does not say of which kind %s is; start each key with its kind and a colon, or "
      "leave --kinds out",
      Quoted(key));
}

absl::Status GraphFeed::RecordSinkStatus(absl::Status status) {
  if (!status.ok()) sink_status_ = status;
  return status;
}

absl::Status GraphFeed::BeginOnce() {
  return std::exchange(begun_, true) ? absl::OkStatus() : RecordSinkStatus(sink_.Begin(traits_));
}

absl::Status GraphFeed::Node(std::string_view key) {
  SG_RETURN_IF_ERROR(CheckKey(key));
  return CheckedNode(key, /*hidden=*/false);
}

absl::Status GraphFeed::CheckedNode(std::string_view key, bool hidden) {
  SG_RETURN_IF_ERROR(BeginOnce());
  if (numbering_) numbering_->AddSource(key);
  return RecordSinkStatus(sink_.AddNode(key, hidden));
}

absl::Status GraphFeed::CheckedAttributes(NodeAttributes node) {
  SG_RETURN_IF_ERROR(BeginOnce());
  return RecordSinkStatus(sink_.AddAttributes(std::move(node)));
}

absl::Status GraphFeed::Edge(std::string_view source, std::string_view target, float weight,
                             EdgeDirection direction) {
  SG_RETURN_IF_ERROR(CheckKey(source));
  SG_RETURN_IF_ERROR(CheckKey(target));
  return CheckedEdge(source, target, {weight}, direction);
}

absl::Status GraphFeed::Pair(std::string_view source, std::string_view target, float weight) {
  SG_ASSIGN_OR_RETURN(const auto keys, prefixer_.PrefixPair(traits_.kinds, source, target));
  return Edge(keys.first, keys.second, weight, EdgeDirection::kUnstated);
}

absl::Status GraphFeed::CheckedEdge(std::string_view source, std::string_view target,
                                    EdgeValue value, EdgeDirection direction) {
  Expect(direction);
  if (direction == EdgeDirection::kDirected && !traits_.directed && !options_.directed) {
    return InvalidArgument(
        "this edge is directed, but the file began as undirected; say which the graph is with "
        "--directed or --undirected");
  }
  ++edges_;
  if (numbering_) numbering_->AddEdge(source, target, value.weight);
  SG_RETURN_IF_ERROR(BeginOnce());
  SG_RETURN_IF_ERROR(RecordSinkStatus(sink_.AddEdge(source, target, value)));
  if (direction != EdgeDirection::kUndirected || !traits_.directed || source == target)
    return absl::OkStatus();
  return RecordSinkStatus(sink_.AddEdge(target, source, value));
}

absl::StatusOr<GraphFileReport> GraphFeed::Finish(const absl::Status& outcome) {
  SG_RETURN_IF_ERROR(sink_status_);
  SG_RETURN_IF_ERROR(outcome);
  if (numbering_) SG_RETURN_IF_ERROR(text_.Locate(0, numbering_->Check()));
  SG_RETURN_IF_ERROR(BeginOnce());
  return std::move(report_);
}

}  // namespace snapgraph
