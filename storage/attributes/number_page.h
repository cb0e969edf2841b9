#ifndef SNAPGRAPH_STORAGE_ATTRIBUTES_NUMBER_PAGE_H_
#define SNAPGRAPH_STORAGE_ATTRIBUTES_NUMBER_PAGE_H_

#include <array>
#include <cstdint>
#include <limits>

#include "storage/attributes/pages.h"

namespace snapgraph {

// A number for each id. A scan reads a byte for each, which places it between the page's bounds,
// and reads the number only if that byte is in range.
class NumberPage {
 public:
  static constexpr double kNone = std::numeric_limits<double>::quiet_NaN();

  NumberPage();

  bool empty() const { return count_ == 0; }
  static size_t bytes() { return sizeof(NumberPage); }

  double Get(size_t index) const { return values_[index]; }
  void Set(size_t index, double number);  // kNone for no value.

  // Fetches what Between() reads first.
  void Prefetch() const;

  // Lists the ids whose numbers are from `low` to `high`, and returns how many there are. `first`
  // is the page's first id.
  size_t Between(double low, double high, NodeId first, std::span<NodeId, kPageValues> ids) const;

 private:
  static constexpr uint8_t kNoCode = 255;

  // It never falls as the number rises.
  uint8_t CodeOf(double number) const;

  int count_ = 0;
  double lowest_ = kNone;  // These two never close in.
  double highest_ = kNone;
  std::array<uint8_t, kPageValues> codes_;
  std::array<double, kPageValues> values_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ATTRIBUTES_NUMBER_PAGE_H_
