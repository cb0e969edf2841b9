#include "server/evaluate/known_tags.h"

namespace snapgraph {

ItemTags ItemTags::Read(const Snapshot& snapshot, KindId item_kind) {
  const std::unique_ptr<const StoredTags> stored = StoredTags::For(snapshot, KindSet(item_kind));
  if (!stored) return {};
  ItemTags copy{stored->item_count(), {0}};
  std::vector<ItemTag> own;
  for (NodeId id = 0; id < snapshot.nodes.size(); ++id) {
    stored->TagsOf(id, own);
    if (snapshot.nodes.kind(id) == item_kind)
      copy.tags.insert(copy.tags.end(), own.begin(), own.end());
    copy.starts.push_back(copy.tags.size());
  }
  return copy;
}

KnownTags::KnownTags(const ItemTags& tags, const TimelineGraph& known,
                     std::span<const uint64_t> key_hashes)
    : tags_(tags) {
  for (NodeId id = 0; id < key_hashes.size(); ++id) {
    for (const ItemTag& tag : tags.Of(id)) best_sellers_[tag.id].push_back(id);
  }
  for (auto& [tag, items] : best_sellers_)
    KeepBestSellers(
        items, [&](NodeId id) { return TagColumn::Rank(known.edge_count(id), ~key_hashes[id]); });
}

}  // namespace snapgraph
