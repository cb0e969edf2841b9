#ifndef SNAPGRAPH_STORAGE_ATTRIBUTES_TAG_COLUMN_H_
#define SNAPGRAPH_STORAGE_ATTRIBUTES_TAG_COLUMN_H_

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/attributes.h"
#include "storage/attributes/pages.h"
#include "storage/attributes/postings.h"
#include "storage/nodes/node_table.h"

namespace snapgraph {

// Ids depend on the order of changes, so no result may depend on them.
using TagId = uint32_t;

// Each node's tags in one field, and each tag's nodes. Const methods are thread-safe, also while a
// copy is changed.
class TagColumn {
 public:
  // A node's place among the best sellers: its number of edges, and then its key hash.
  using Rank = std::pair<uint32_t, uint64_t>;

  static constexpr size_t kFewestLeaders = 100;

  struct Tag {
    std::string name;
    Postings postings;

    // Its nodes of at least the rank `floor`, by id: kFewestLeaders or more, or all. With these a
    // query finds a tag's best sellers without a scan, and most writes change nothing.
    std::vector<NodeId> leaders;
    Rank floor;

    BlockPool::Counted counted;
  };

  static Rank RankOf(const NodeTable& nodes, NodeId id) {
    return {nodes.edge_count(id), ~uint64_t{nodes.info(id).key_hash}};
  }

  // In order of name.
  std::span<const TagId> TagsOf(NodeId id) const { return ListOf(lists_, id); }
  const Tag& tag(TagId id) const { return *tags_.Find(id)->tags[id % kPageValues]; }

  // Absent if no node has it.
  std::optional<TagId> Find(std::string_view name) const;

  bool Has(NodeId id) const { return !TagsOf(id).empty(); }
  AttributeValue Get(NodeId id) const;
  uint64_t bytes() const { return lists_.bytes() + tags_.bytes() + tag_bytes_; }

  // The value is tags, or empty. A tag that no node has any more is forgotten.
  void Set(NodeId id, const AttributeValue& value);

  // After the last change to a revision, call Rerank() for each node whose tags or number of edges
  // changed, and then Settle(). NeedsRerank() tells whether the first would change anything.
  bool NeedsRerank(NodeId id, const NodeTable& nodes) const;
  void Rerank(NodeId id, const NodeTable& nodes);
  bool is_settled() const { return short_of_leaders_.empty(); }
  void Settle(const NodeTable& nodes);

 private:
  static constexpr size_t kMostLeaders = 200;
  static constexpr size_t kUsualLeaders = 140;

  struct TagPage {
    bool empty() const { return count == 0; }
    static size_t bytes() { return 0; }  // Each tag counts its part.

    std::array<std::shared_ptr<Tag>, kPageValues> tags;
    int count = 0;
  };

  // Tags by the hash of their names, sorted.
  using Shard = std::vector<std::pair<uint64_t, TagId>>;

  static bool IsMisplaced(const Tag& tag, NodeId id, Rank rank);
  static void Place(Tag& tag, NodeId id, const NodeTable& nodes);

  Tag& OwnTag(TagId id);
  void Recount(Tag& tag);
  TagId Join(std::string_view name, NodeId node);
  void Leave(TagId id, NodeId node);

  PagedArray<ListPage<TagId>> lists_;
  PagedArray<TagPage> tags_;
  std::array<std::shared_ptr<Shard>, 256> shards_;
  std::shared_ptr<std::vector<TagId>> free_ids_;
  std::vector<TagId> short_of_leaders_;
  TagId end_ = 0;
  uint64_t tag_bytes_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ATTRIBUTES_TAG_COLUMN_H_
