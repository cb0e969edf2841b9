#ifndef SNAPGRAPH_GRAPH_KIND_SET_H_
#define SNAPGRAPH_GRAPH_KIND_SET_H_

#include <bitset>
#include <cstdint>

namespace snapgraph {

// The kinds of node that a query asks for. Until one is added, it stands for all nodes.
class KindSet {
 public:
  KindSet() = default;

  // The kind 0 stands for all.
  explicit KindSet(uint8_t kind) { Add(kind); }

  bool operator==(const KindSet&) const = default;

  void Add(uint8_t kind) {
    if (kind == 0) return;
    if (is_all()) {
      kinds_.reset();
      first_ = kind;
    }
    kinds_[kind] = true;
  }

  bool is_all() const { return first_ == 0; }
  bool Has(uint8_t kind) const { return kinds_[kind]; }
  uint8_t first() const { return first_; }                           // 0 for all.
  uint8_t only() const { return kinds_.count() == 1 ? first_ : 0; }  // 0 unless it has just one.

 private:
  std::bitset<256> kinds_ = ~std::bitset<256>();
  uint8_t first_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_KIND_SET_H_
