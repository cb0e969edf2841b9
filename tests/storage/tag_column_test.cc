#include "storage/attributes/tag_column.h"

#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <random>
#include <set>

#include "storage/attributes/attribute_table.h"
#include "storage/attributes/columns.h"

namespace snapgraph {
namespace {

using TagsByNode = std::map<NodeId, std::set<std::string>>;

void ExpectAgreement(const AttributeTable& table, const NodeTable& nodes, const TagsByNode& model) {
  const TagColumn& column = *table.column(0).tags();
  std::map<std::string, std::vector<NodeId>> members = {{"0", {}}, {"7", {}}};
  for (const auto& [id, tags] : model) {
    ASSERT_EQ(column.Get(id), AttributeValue(Tags(tags.begin(), tags.end())));
    ASSERT_EQ(table.new_nodes() != nullptr && table.new_nodes()->contains(id),
              !tags.empty() && nodes.edge_count(id) == 0);
    for (const std::string& tag : tags) members[tag].push_back(id);
  }
  for (auto& [name, ids] : members) {
    ASSERT_EQ(column.Find(name).has_value(), !ids.empty()) << name;
    if (ids.empty()) continue;
    const TagColumn::Tag& tag = column.tag(*column.Find(name));
    ASSERT_EQ(IdsOf(*tag.postings.nodes()), ids);
    ASSERT_EQ(tag.postings.size(), ids.size());
    std::ranges::sort(ids, std::greater(), [&](NodeId id) { return TagColumn::RankOf(nodes, id); });
    ids.resize(std::min(ids.size(), std::max(TagColumn::kFewestLeaders, tag.leaders.size())));
    std::ranges::sort(ids);
    ASSERT_EQ(tag.leaders, ids) << name;
  }
}

TEST(TagColumn, EachRevisionKeepsItsTagsAndTheirBestSellers) {
  constexpr NodeId kTagged = 5000;
  struct Version {
    NodeTable nodes;
    AttributeTable table;
    TagsByNode model;
  };
  std::mt19937 random(1);
  std::deque<Version> versions(1);
  versions[0].table.AddField(FieldType::kTags);
  for (NodeId id = 0; id < kTagged; ++id) versions[0].nodes.Occupy(id, SplitMix64(id), 0);
  Field field;
  for (int round = 0; round < 60; ++round) {
    const Version& last = versions.back();
    Version& next = versions.emplace_back(Version{last.nodes.Fork(), last.table, last.model});
    std::vector<NodeId> changed(round % 3 == 0 ? 3000 : 20);
    for (NodeId& id : changed) {
      id = static_cast<NodeId>(random() % kTagged);
      // Sales rise and fall, so that leaders both come and go.
      if (random() % 2 == 0) {
        next.nodes.SetRow(id, Direction::kOut,
                          static_cast<uint32_t>(random() % (round / 10 % 2 == 0 ? 50 : 2)));
        continue;
      }
      Tags tags(random() % 4);
      for (std::string& tag : tags) tag = std::to_string(std::countr_zero(random()));
      next.table.Set(0, id, tags, field);
      next.model[id] = {tags.begin(), tags.end()};
    }
    next.table.Reindex(changed, next.nodes);
  }
  for (const Version& version : versions)
    ExpectAgreement(version.table, version.nodes, version.model);

  for (NodeId id = 0; id < kTagged; ++id) versions.back().table.Set(0, id, {}, field);
  EXPECT_EQ(field, Field());
}

}  // namespace
}  // namespace snapgraph
