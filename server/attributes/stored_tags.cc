#include "server/attributes/stored_tags.h"

#include <algorithm>

#include "storage/attributes/columns.h"

namespace snapgraph {

static_assert(TagIndex::kBestSellers <= TagColumn::kFewestLeaders);

std::unique_ptr<StoredTags> StoredTags::For(const Snapshot& snapshot, const KindSet& kinds) {
  const GraphRecord& graph = snapshot.record;
  const std::vector<std::string>& scored = graph.settings.scored_fields;
  std::vector<ScoredField> fields;
  for (size_t i = 0; i < graph.fields.size(); ++i) {
    const Field& field = graph.fields[i];
    if (field.type == FieldType::kTags &&
        (scored.empty() || std::ranges::count(scored, field.name) > 0))
      fields.push_back({field.name, snapshot.revision->attributes.column(i).tags()});
  }
  if (fields.empty()) return nullptr;
  std::ranges::sort(fields, {}, &ScoredField::name);
  auto tags = std::make_unique<StoredTags>();
  tags->nodes_ = &snapshot.nodes;
  tags->fields_ = std::move(fields);
  for (size_t i = 0; i < graph.kinds.size(); ++i)
    tags->item_count_ += kinds.Has(static_cast<KindId>(i + 1)) ? graph.kinds[i].nodes : 0;
  return tags;
}

void StoredTags::TagsOf(NodeId item, std::vector<ItemTag>& tags) const {
  tags.clear();
  for (uint64_t field = 0; field < fields_.size(); ++field) {
    const TagColumn& column = *fields_[field].column;
    for (const TagId id : column.TagsOf(item))
      tags.push_back({field << 32 | id, column.tag(id).postings.size()});
  }
}

void StoredTags::BestSellers(uint64_t tag, std::vector<NodeId>& items) const {
  items = this->tag(tag).leaders;
  KeepBestSellers(items, [&](NodeId id) { return TagColumn::RankOf(*nodes_, id); });
}

}  // namespace snapgraph
