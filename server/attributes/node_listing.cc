#include "server/attributes/node_listing.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

#include "absl/strings/str_split.h"
#include "base/text.h"
#include "server/graphs/node_lookup.h"

namespace snapgraph {
namespace {

bool HasWords(const NodeAttributes& node, std::span<const std::string> words) {
  std::string text = node.key;
  for (const auto& [name, value] : node.attributes) {
    if (const auto* const own = std::get_if<std::string>(&value)) text.append(" ").append(*own);
    if (const auto* const tags = std::get_if<Tags>(&value)) {
      for (const std::string& tag : *tags) text.append(" ").append(tag);
    }
  }
  text = Folded(text);
  return std::ranges::all_of(
      words, [&](const std::string& word) { return text.find(word) != std::string::npos; });
}

}  // namespace

absl::StatusOr<NodeListing> NodeListing::Prepare(const Store& store, std::string_view graph,
                                                 std::vector<std::string_view> keys,
                                                 const FilterRequest& filter,
                                                 std::vector<std::string_view> fields) {
  SG_RETURN_IF_ERROR(CheckRange("the number of nodes", keys.size(), 0, 100'000));
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  SG_ASSIGN_OR_RETURN(NodeFilter bound, NodeFilter::For(*snapshot, filter));
  if (fields.empty()) fields = {"*"};
  SG_ASSIGN_OR_RETURN(FieldList list, FieldList::For(*snapshot, fields));
  return NodeListing(std::move(snapshot), std::move(keys), std::move(bound), std::move(list));
}

absl::Status NodeListing::KeepShard(uint32_t shard, uint32_t shards) {
  SG_RETURN_IF_ERROR(CheckRange("shards", shards, 1, 1'000'000));
  SG_RETURN_IF_ERROR(CheckRange("shard", shard, 0, shards - 1));
  next_ = end_ * shard / shards;
  end_ = end_ * (shard + 1) / shards;
  return absl::OkStatus();
}

absl::Status NodeListing::KeepMatches(std::string_view search) {
  SG_RETURN_IF_ERROR(CheckRange("the length of search", search.size(), 0, 256));
  words_ = absl::StrSplit(Folded(search), ' ', absl::SkipEmpty());
  return absl::OkStatus();
}

absl::Status NodeListing::KeepTop(int64_t top) {
  SG_RETURN_IF_ERROR(CheckRange<int64_t>("top", top, 1, 1000));
  top_ = top;
  return absl::OkStatus();
}

absl::StatusOr<std::optional<NodeAttributes>> NodeListing::Read(NodeId id, Reader& reader) const {
  if (!filter_.Matches(id)) return std::nullopt;
  SG_ASSIGN_OR_RETURN(std::string key, reader.Key(id));
  NodeAttributes node{std::move(key), fields_.Of(id)};
  if (!words_.empty() && !HasWords(node, words_)) return std::nullopt;
  return node;
}

absl::Status NodeListing::ChooseTop(Reader& reader, const Cancellation& cancellation) {
  const NodeTable& nodes = snapshot_->nodes;
  std::set<std::tuple<uint32_t, uint64_t, NodeId>> best;  // Ties go by key hash, on any replica.
  for (size_t place = next_; place < end_; ++place) {
    if (place % kTestsPerCheck == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    const NodeId id = IdAt(place);
    const std::tuple rank(nodes.edge_count(id), uint64_t{nodes.info(id).key_hash}, id);
    if (best.size() == top_ && rank < *best.begin()) continue;
    SG_ASSIGN_OR_RETURN(const std::optional<NodeAttributes> node, Read(id, reader));
    if (node) best.insert(rank);
    if (best.size() > top_) best.erase(best.begin());
  }
  ids_.clear();
  for (const auto& rank : best | std::views::reverse) ids_.emplace_back(std::get<2>(rank));
  top_ = next_ = 0;
  end_ = ids_.size();
  return absl::OkStatus();
}

absl::StatusOr<bool> NodeListing::Step(absl::FunctionRef<bool(const NodeAttributes&)> visit,
                                       const Cancellation& cancellation) {
  Reader reader(*snapshot_);
  if (!keys_.empty()) {
    SG_ASSIGN_OR_RETURN(ids_, FindKeys(keys_, reader, cancellation));
    const auto unknown =
        std::ranges::find_if(ids_, [](const std::optional<NodeId>& id) { return !id; });
    if (unknown != ids_.end()) return NoSuchNode(snapshot_->record, keys_[unknown - ids_.begin()]);
    keys_.clear();
  }
  if (top_ > 0) SG_RETURN_IF_ERROR(ChooseTop(reader, cancellation));
  size_t next = next_;
  for (bool goes_on = true; goes_on && next < end_; ++next) {
    if (next % kTestsPerCheck == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    SG_ASSIGN_OR_RETURN(const std::optional<NodeAttributes> node, Read(IdAt(next), reader));
    if (node) goes_on = visit(*node);
  }
  next_ = next;
  return next < end_;
}

}  // namespace snapgraph
