#ifndef SNAPGRAPH_STORAGE_ATTRIBUTES_POSTINGS_H_
#define SNAPGRAPH_STORAGE_ATTRIBUTES_POSTINGS_H_

#include <algorithm>
#include <memory>
#include <roaring/roaring.hh>
#include <vector>

#include "base/copy_on_write.h"
#include "graph/node.h"

namespace snapgraph {

// The nodes that have one tag. A few are a plain list, since a commit copies each tag that it
// changes, and a sparse bitmap is many small pieces. Const methods are thread-safe, also while a
// copy is changed.
class Postings {
 public:
  static constexpr size_t kMostListed = 2048;

  uint32_t size() const { return size_; }

  std::shared_ptr<const Roaring> nodes() const {
    return many_ ? many_ : std::make_shared<Roaring>(few_.size(), few_.data());
  }

  // About what it takes. It follows from the size alone.
  uint64_t bytes() const {
    return size_ <= kMostListed ? sizeof(NodeId) * size_ : sizeof(uint16_t) * size_ + kMostListed;
  }

  // The node must not be among them.
  void Add(NodeId id) {
    if (!many_ && size_ == kMostListed) {
      many_ = std::make_shared<Roaring>(few_.size(), few_.data());
      few_ = std::vector<NodeId>();
    }
    ++size_;
    if (many_) return Own(many_).add(id);
    if (few_.size() == few_.capacity()) few_.reserve(size_ + size_ / 8);
    few_.insert(std::ranges::lower_bound(few_, id), id);
  }

  // The node must be among them.
  void Remove(NodeId id) {
    --size_;
    if (many_) return Own(many_).remove(id);
    few_.erase(std::ranges::lower_bound(few_, id));
  }

 private:
  uint32_t size_ = 0;
  std::vector<NodeId> few_;  // Sorted.
  std::shared_ptr<Roaring> many_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ATTRIBUTES_POSTINGS_H_
