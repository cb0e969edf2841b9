#include "server/attributes/node_listing.h"

#include "server/graphs/node_lookup.h"

namespace snapgraph {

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

absl::StatusOr<bool> NodeListing::Step(absl::FunctionRef<bool(const NodeAttributes&)> visit,
                                       const Cancellation& cancellation) {
  Reader reader(*snapshot_);
  if (ids_.size() != keys_.size()) {
    SG_ASSIGN_OR_RETURN(ids_, FindKeys(keys_, reader, cancellation));
    const auto unknown =
        std::ranges::find_if(ids_, [](const std::optional<NodeId>& id) { return !id; });
    if (unknown != ids_.end()) return NoSuchNode(snapshot_->record, keys_[unknown - ids_.begin()]);
  }
  size_t next = next_;
  for (bool goes_on = true; goes_on && next < end_; ++next) {
    if (next % kTestsPerCheck == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    const NodeId id = keys_.empty() ? static_cast<NodeId>(next) : *ids_[next];
    if (!filter_.Matches(id)) continue;
    SG_ASSIGN_OR_RETURN(std::string key, reader.Key(id));
    goes_on = visit({std::move(key), fields_.Of(id)});
  }
  next_ = next;
  return next < end_;
}

}  // namespace snapgraph
