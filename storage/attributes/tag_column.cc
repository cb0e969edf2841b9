#include "storage/attributes/tag_column.h"

#include <algorithm>

#include "base/sort_distinct.h"

namespace snapgraph {

std::optional<TagId> TagColumn::Find(std::string_view name) const {
  const uint64_t hash = HashKey(name);
  const std::shared_ptr<Shard>& shard = shards_[hash % shards_.size()];
  if (!shard) return std::nullopt;
  for (const auto& [same, id] :
       std::ranges::equal_range(*shard, hash, {}, &Shard::value_type::first)) {
    if (tag(id).name == name) return id;
  }
  return std::nullopt;
}

AttributeValue TagColumn::Get(NodeId id) const {
  Tags names;
  for (const TagId each : TagsOf(id)) names.push_back(tag(each).name);
  return names;
}

TagColumn::Tag& TagColumn::OwnTag(TagId id) {
  Tag* owned = nullptr;
  tags_.Edit(id, [&](TagPage& page, size_t index) {
    page.count += page.tags[index] ? 0 : 1;
    owned = &Own(page.tags[index]);
  });
  return *owned;
}

void TagColumn::Recount(Tag& tag) {
  constexpr uint64_t kFixedBytes = sizeof(Tag) + 128;  // With its places in a page and a shard.
  constexpr uint64_t kContainerBytes = 64;             // Roaring has one for each 65,536 ids.
  const uint64_t size = tag.size;
  const uint64_t bytes = kFixedBytes + tag.name.size() + sizeof(uint16_t) * size +
                         kContainerBytes * std::min<uint64_t>(size, 16) +
                         sizeof(NodeId) * std::min(size, kMostLeaders);
  tag_bytes_ += tag.counted.Set(size > 0 ? bytes : 0);
}

TagId TagColumn::Join(std::string_view name, NodeId node) {
  std::optional<TagId> id = Find(name);
  if (!id) {
    if (free_ids_ && !free_ids_->empty()) {
      id = free_ids_->back();
      Own(free_ids_).pop_back();
    } else {
      id = end_++;
    }
    OwnTag(*id).name = name;
    const std::pair entry(HashKey(name), *id);
    Shard& shard = Own(shards_[entry.first % shards_.size()]);
    shard.insert(std::ranges::lower_bound(shard, entry), entry);
  } else if (const std::span<const TagId> own = TagsOf(node);
             std::ranges::find(own, *id) != own.end()) {
    return *id;
  }
  Tag& joined = OwnTag(*id);
  joined.nodes.add(node);
  ++joined.size;
  Recount(joined);
  return *id;
}

void TagColumn::Leave(TagId id, NodeId node) {
  Tag& left = OwnTag(id);
  left.nodes.remove(node);
  --left.size;
  Recount(left);
  if (std::erase(left.leaders, node) > 0) short_of_leaders_.push_back(id);
  if (left.size > 0) return;
  const std::pair entry(HashKey(left.name), id);
  std::erase(Own(shards_[entry.first % shards_.size()]), entry);
  Own(free_ids_).push_back(id);
  tags_.Edit(id, [](TagPage& page, size_t index) {
    page.tags[index].reset();
    --page.count;
  });
}

void TagColumn::Set(NodeId id, const AttributeValue& value) {
  std::vector<std::string_view> names;
  if (const auto* given = std::get_if<Tags>(&value)) names.assign(given->begin(), given->end());
  SortDistinct(names);
  std::vector<TagId> ids;
  ids.reserve(names.size());
  for (const std::string_view name : names) ids.push_back(Join(name, id));
  for (const TagId old : TagsOf(id)) {
    if (std::ranges::find(ids, old) == ids.end()) Leave(old, id);
  }
  lists_.Edit(id, [&](ListPage<TagId>& page, size_t index) { page.Set(index, ids); });
}

bool TagColumn::IsMisplaced(const Tag& tag, NodeId id, Rank rank) {
  return (rank >= tag.floor) != std::ranges::binary_search(tag.leaders, id);
}

// Makes one of the tag's nodes a leader, and raises the floor if there are then too many.
void TagColumn::Place(Tag& tag, NodeId id, const NodeTable& nodes) {
  tag.leaders.insert(std::ranges::lower_bound(tag.leaders, id), id);
  if (tag.leaders.size() <= kMostLeaders) return;
  std::vector<Rank> ranks;
  ranks.reserve(tag.leaders.size());
  for (const NodeId leader : tag.leaders) ranks.push_back(RankOf(nodes, leader));
  std::ranges::nth_element(ranks, ranks.begin() + kUsualLeaders - 1, std::greater());
  tag.floor = std::max(tag.floor, ranks[kUsualLeaders - 1]);
  std::erase_if(tag.leaders, [&](NodeId leader) { return RankOf(nodes, leader) < tag.floor; });
}

bool TagColumn::NeedsRerank(NodeId id, const NodeTable& nodes) const {
  const Rank rank = RankOf(nodes, id);
  return std::ranges::any_of(TagsOf(id),
                             [&](TagId each) { return IsMisplaced(tag(each), id, rank); });
}

void TagColumn::Rerank(NodeId id, const NodeTable& nodes) {
  const Rank rank = RankOf(nodes, id);
  for (const TagId each : TagsOf(id)) {
    if (!IsMisplaced(tag(each), id, rank)) continue;
    Tag& changed = OwnTag(each);
    if (std::erase(changed.leaders, id) == 0) Place(changed, id, nodes);
    if (changed.leaders.size() < std::min<size_t>(changed.size, kFewestLeaders) &&
        changed.floor != Rank())
      short_of_leaders_.push_back(each);
  }
}

void TagColumn::Settle(const NodeTable& nodes) {
  for (const TagId id : std::exchange(short_of_leaders_, {})) {
    const TagPage* const page = tags_.Find(id);
    if (page == nullptr || !page->tags[id % kPageValues] ||
        tag(id).leaders.size() >= std::min<size_t>(tag(id).size, kFewestLeaders))
      continue;
    Tag& rebuilt = OwnTag(id);
    rebuilt.leaders.clear();
    rebuilt.floor = {};
    for (const NodeId node : rebuilt.nodes) {
      if (RankOf(nodes, node) >= rebuilt.floor) Place(rebuilt, node, nodes);
    }
  }
}

}  // namespace snapgraph
