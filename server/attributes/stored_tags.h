#ifndef SNAPGRAPH_SERVER_ATTRIBUTES_STORED_TAGS_H_
#define SNAPGRAPH_SERVER_ATTRIBUTES_STORED_TAGS_H_

#include <string_view>
#include <vector>

#include "algorithms/recommend/tag_taste.h"
#include "graph/kind_set.h"
#include "storage/attributes/tag_column.h"
#include "storage/snapshot.h"

namespace snapgraph {

// A revision's tags, as the next-item scorer reads them. Thread-safe. The snapshot must outlive it.
class StoredTags final : public TagIndex {
 public:
  // Null if no field of tags counts in a score. `kinds` are the items'.
  static std::unique_ptr<StoredTags> For(const Snapshot& snapshot, const KindSet& kinds);

  uint64_t item_count() const override { return item_count_; }
  void TagsOf(NodeId item, std::vector<ItemTag>& tags) const override;
  void BestSellers(uint64_t tag, std::vector<NodeId>& items) const override;

  const TagColumn::Tag& tag(uint64_t id) const {
    return fields_[id >> 32].column->tag(static_cast<TagId>(id));
  }
  const std::string& FieldOf(uint64_t tag) const { return fields_[tag >> 32].name; }

 private:
  struct ScoredField {
    std::string name;
    const TagColumn* column = nullptr;
  };

  const NodeTable* nodes_ = nullptr;
  std::vector<ScoredField> fields_;  // In order of name.
  uint64_t item_count_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ATTRIBUTES_STORED_TAGS_H_
