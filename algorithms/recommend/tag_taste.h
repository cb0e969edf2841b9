#ifndef SNAPGRAPH_ALGORITHMS_RECOMMEND_TAG_TASTE_H_
#define SNAPGRAPH_ALGORITHMS_RECOMMEND_TAG_TASTE_H_

#include <algorithm>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "algorithms/recommend/next_item_weights.h"
#include "graph/node.h"

namespace snapgraph {

struct ItemTag {
  uint64_t id = 0;
  uint32_t items = 0;  // How many have it.
};

// How the scorer reads items' tags. Thread-safe.
class TagIndex {
 public:
  static constexpr size_t kBestSellers = 100;

  virtual ~TagIndex() = default;

  virtual uint64_t item_count() const = 0;

  // Each of these replaces what the vector holds. The tags are in an order that their names decide.
  virtual void TagsOf(NodeId item, std::vector<ItemTag>& tags) const = 0;
  virtual void BestSellers(uint64_t tag, std::vector<NodeId>& items) const = 0;
};

// Keeps the TagIndex::kBestSellers items of the highest ranks, in no set order.
template <class RankOf>
void KeepBestSellers(std::vector<NodeId>& items, RankOf rank_of) {
  if (items.size() <= TagIndex::kBestSellers) return;
  std::vector<std::pair<decltype(rank_of(0)), NodeId>> ranked;
  ranked.reserve(items.size());
  for (const NodeId item : items) ranked.emplace_back(rank_of(item), item);
  std::ranges::nth_element(ranked, ranked.begin() + TagIndex::kBestSellers, std::greater());
  items.resize(TagIndex::kBestSellers);
  for (size_t i = 0; i < items.size(); ++i) items[i] = ranked[i].second;
}

// What a history says of tags. An item is a unit vector of its tags, in which the rare ones weigh
// more, and the taste is the weighted sum of the history's vectors. One thread at a time.
class TagTaste {
 public:
  struct Liked {
    ItemTag tag;
    double weight = 0;
    NodeId source = 0;  // The item of the history that added most to it.
    double source_weight = 0;
  };

  // The index must outlive it.
  TagTaste(const TagIndex& index, std::span<const HistoryItem> history);

  const TagIndex& index() const { return index_; }

  // Heaviest first, and at most 1,000.
  std::span<const Liked> liked() const { return liked_; }

  // The product of the item's vector and the taste. It is from 0 to best_match().
  double Match(NodeId item) {
    double match = 0;
    ForEachShared(item, [&](size_t, double part) { match += part; });
    return match;
  }

  double best_match() const { return best_match_; }

  // Calls visit(place in liked(), part of the match) for each liked tag of the item.
  template <class Visit>
  void ForEachShared(NodeId item, Visit visit) {
    ReadVector(item);
    for (const Entry& entry : vector_) {
      if (entry.place != kNotLiked) visit(entry.place, entry.weight * liked_[entry.place].weight);
    }
  }

 private:
  static constexpr size_t kNotLiked = ~size_t{0};

  struct Entry {
    double weight = 0;
    size_t place = kNotLiked;
  };

  void ReadVector(NodeId item);

  const TagIndex& index_;
  std::vector<Liked> liked_;
  double best_match_ = 0;
  absl::flat_hash_map<uint64_t, Entry> known_;  // With the tags' rarities as their weights.
  std::vector<ItemTag> tags_;                   // These two are of the last item that was read.
  std::vector<Entry> vector_;
};

// The part of a liked tag's weight that each of its best sellers gets.
inline double BestSellerShare(const TagTaste::Liked& liked) {
  constexpr double kPseudoItems = 5;
  return liked.weight / (std::min<double>(liked.tag.items, TagIndex::kBestSellers) + kPseudoItems);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_RECOMMEND_TAG_TASTE_H_
