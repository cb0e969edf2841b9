#ifndef SNAPGRAPH_SERVER_RUNTIME_FEEDS_EVENT_PARSER_H_
#define SNAPGRAPH_SERVER_RUNTIME_FEEDS_EVENT_PARSER_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/node_kind.h"
#include "formats/graphs/edge_lists/row_parser.h"
#include "formats/tables/json_rows.h"
#include "storage/commit/batch.h"
#include "storage/records.pb.h"
#include "storage/snapshot.h"

namespace snapgraph {

// A mutation with its text.
struct FeedEvent {
  Mutation mutation() const { return {type, source, target, weight, time, event}; }

  Mutation::Type type = Mutation::Type::kRaiseEdge;
  std::string source;
  std::string target;
  float weight = 1;
  std::optional<int64_t> time;
  std::string event;
};

// The layout whose columns are the feed's JSON keys, and the reverse.
EdgeLayout ToEdgeLayout(const records::Feed::Layout& stored);
records::Feed::Layout ToFeedLayout(const EdgeLayout& layout);

absl::Status CheckHasKinds(const GraphRecord& graph, const std::vector<std::string>& kinds);

// The message without the header that a schema registry's serializer gives it.
std::string_view JsonOfMessage(std::string_view message);

// Reads a feed's messages by the rules of an import, for one revision. One thread at a time.
class EventParser {
 public:
  EventParser(const records::Feed& feed, const Revision& graph);

  // An error's ReasonOf() is its cause, in a few words.
  absl::StatusOr<FeedEvent> Parse(std::string_view message);

  // The last Parse()'s error in words that quote no value, and so may be stored.
  absl::Status WithoutText(const absl::Status& error) const;

 private:
  const Mutation::Type type_;
  RowParser rows_;
  JsonRows json_;
  std::optional<KindCheck> kinds_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_FEEDS_EVENT_PARSER_H_
