#ifndef SNAPGRAPH_SERVER_ATTRIBUTES_NODE_LISTING_H_
#define SNAPGRAPH_SERVER_ATTRIBUTES_NODE_LISTING_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/attributes/node_filter.h"
#include "storage/rows/reader.h"
#include "storage/store.h"

namespace snapgraph {

// Lists one revision's nodes with their attributes, a step at a time. One thread at a time.
class NodeListing {
 public:
  // Without keys it lists all nodes, and without fields all of those. The keys' text must outlive
  // it.
  static absl::StatusOr<NodeListing> Prepare(const Store& store, std::string_view graph,
                                             std::vector<std::string_view> keys,
                                             const FilterRequest& filter,
                                             std::vector<std::string_view> fields);

  // Lists only one of so many equal parts. Call it before the first step.
  absl::Status KeepShard(uint32_t shard, uint32_t shards);

  // Likewise, lists only the nodes that have these words, or only those with the most edges.
  absl::Status KeepMatches(std::string_view search);
  absl::Status KeepTop(int64_t top);

  uint64_t revision() const { return snapshot_->record.revision; }

  // Goes on until `visit` returns false. Returns whether there may be more. The first step is
  // NOT_FOUND if the graph lacks one of the keys. A step that fails can be taken again.
  absl::StatusOr<bool> Step(absl::FunctionRef<bool(const NodeAttributes&)> visit,
                            const Cancellation& cancellation);

 private:
  NodeListing(std::shared_ptr<const Snapshot> snapshot, std::vector<std::string_view> keys,
              NodeFilter filter, FieldList fields)
      : snapshot_(std::move(snapshot)),
        keys_(std::move(keys)),
        filter_(std::move(filter)),
        fields_(std::move(fields)) {}

  NodeId IdAt(size_t place) const {
    return ids_.empty() ? static_cast<NodeId>(place) : *ids_[place];
  }
  // Absent if the node is not to be listed.
  absl::StatusOr<std::optional<NodeAttributes>> Read(NodeId id, Reader& reader) const;
  absl::Status ChooseTop(Reader& reader, const Cancellation& cancellation);

  std::shared_ptr<const Snapshot> snapshot_;
  std::vector<std::string_view> keys_;
  NodeFilter filter_;
  FieldList fields_;
  std::vector<std::string> words_;
  size_t top_ = 0;                          // Until they are chosen.
  std::vector<std::optional<NodeId>> ids_;  // The keys', and then the top's.
  size_t next_ = 0;                         // Among those, or else among all ids.
  size_t end_ = keys_.empty() ? snapshot_->nodes.size() : keys_.size();
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ATTRIBUTES_NODE_LISTING_H_
