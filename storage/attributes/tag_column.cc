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
  const size_t size = tag.postings.size();
  const uint64_t bytes = kFixedBytes + tag.name.size() + tag.postings.bytes() +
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
  }
  Tag& joined = OwnTag(*id);
  joined.postings.Add(node);
  Recount(joined);
  return *id;
}

void TagColumn::Leave(TagId id, NodeId node) {
  Tag& left = OwnTag(id);
  left.postings.Remove(node);
  Recount(left);
  if (std::erase(left.leaders, node) > 0) short_of_leaders_.push_back(id);
  if (left.postings.size() > 0) return;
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
  std::span<const TagId> old = TagsOf(id);
  const auto leave_next = [&] {
    Leave(old[0], id);
    old = old.subspan(1);
  };
  for (const std::string_view name : names) {
    while (!old.empty() && tag(old[0]).name < name) leave_next();
    const bool is_kept = !old.empty() && tag(old[0]).name == name;
    ids.push_back(is_kept ? old[0] : Join(name, id));
    if (is_kept) old = old.subspan(1);
  }
  while (!old.empty()) leave_next();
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
    if (changed.leaders.size() < std::min<size_t>(changed.postings.size(), kFewestLeaders) &&
        changed.floor != Rank())
      short_of_leaders_.push_back(each);
  }
}

void TagColumn::Settle(const NodeTable& nodes) {
  for (const TagId id : std::exchange(short_of_leaders_, {})) {
    const TagPage* const page = tags_.Find(id);
    if (page == nullptr || !page->tags[id % kPageValues] ||
        tag(id).leaders.size() >= std::min<size_t>(tag(id).postings.size(), kFewestLeaders))
      continue;
    Tag& rebuilt = OwnTag(id);
    rebuilt.leaders.clear();
    rebuilt.floor = {};
    const std::shared_ptr<const Roaring> members = rebuilt.postings.nodes();
    for (const NodeId node : *members) {
      if (RankOf(nodes, node) >= rebuilt.floor) Place(rebuilt, node, nodes);
    }
  }
}

}  // namespace snapgraph
