#ifndef SNAPGRAPH_SERVER_EVALUATE_KNOWN_TAGS_H_
#define SNAPGRAPH_SERVER_EVALUATE_KNOWN_TAGS_H_

#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "algorithms/recommend/tag_taste.h"
#include "graph/timeline_graph.h"
#include "server/attributes/stored_tags.h"

namespace snapgraph {

// A copy of the items' tags, so that an evaluation need not keep its snapshot.
struct ItemTags {
  static ItemTags Read(const Snapshot& snapshot, KindId item_kind);

  std::span<const ItemTag> Of(NodeId id) const {
    return {tags.data() + starts[id], tags.data() + starts[id + 1]};
  }

  uint64_t item_count = 0;
  std::vector<size_t> starts;  // One for each id, and then the end. Empty if no tags count.
  std::vector<ItemTag> tags;
};

// Those tags, with the best sellers of the visits that one split knows. The tags must outlive it.
class KnownTags final : public TagIndex {
 public:
  KnownTags(const ItemTags& tags, const TimelineGraph& known, std::span<const uint64_t> key_hashes);

  uint64_t item_count() const override { return tags_.item_count; }
  void TagsOf(NodeId item, std::vector<ItemTag>& tags) const override {
    tags.assign(tags_.Of(item).begin(), tags_.Of(item).end());
  }
  void BestSellers(uint64_t tag, std::vector<NodeId>& items) const override {
    items = best_sellers_.at(tag);
  }

 private:
  const ItemTags& tags_;
  absl::flat_hash_map<uint64_t, std::vector<NodeId>> best_sellers_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EVALUATE_KNOWN_TAGS_H_
