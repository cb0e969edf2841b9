#include "storage/node_table.h"

namespace snapgraph {

NodeTable NodeTable::Fork() const {
  NodeTable fork;
  fork.pages_ = pages_;
  fork.owned_.assign(pages_.size(), false);
  fork.size_ = size_;
  return fork;
}

NodeId NodeTable::Append(uint64_t key_hash, KindId kind) {
  const auto id = static_cast<NodeId>(size_++);
  if (id % kPageNodes == 0) {
    pages_.push_back(std::make_shared<Page>());
    owned_.push_back(true);
  }
  Page& page = OwnPage(id);
  page.infos[id % kPageNodes].key_hash = key_hash;
  page.kinds[id % kPageNodes] = kind;
  key_block(id).Store(0);
  return id;
}

void NodeTable::SetRow(NodeId id, uint32_t degree) {
  OwnPage(id).infos[id % kPageNodes].degree = degree;
  row(id).Store(0);
}

NodeTable::Page& NodeTable::OwnPage(NodeId id) {
  const size_t index = id / kPageNodes;
  if (!owned_[index]) {
    pages_[index] = std::make_shared<Page>(*pages_[index]);
    owned_[index] = true;
  }
  return *pages_[index];
}

}  // namespace snapgraph
