#ifndef SNAPGRAPH_SERVER_ATTRIBUTES_CONDITION_H_
#define SNAPGRAPH_SERVER_ATTRIBUTES_CONDITION_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/cancellation.h"
#include "formats/filter.h"
#include "graph/kind_set.h"
#include "storage/snapshot.h"

namespace snapgraph {

// How many nodes may be tested between two looks at a cancellation.
inline constexpr size_t kTestsPerCheck = 256;

// A filter's expression, bound to the fields of one revision. Thread-safe. The snapshot must
// outlive it.
class Condition {
 public:
  // INVALID_ARGUMENT names an unknown field, kind or parameter, or a value of the wrong type.
  // `values` counts what a request's filters compare with, which has a limit.
  static absl::StatusOr<Condition> Parse(std::string_view expression, const Attributes& parameters,
                                         const Snapshot& snapshot, size_t& values);

  bool Matches(NodeId id) const;

  // Whether it has a test of the node's kind; and whether any node of this kind could match.
  bool TestsKinds() const;
  bool MayMatchKind(KindId kind) const { return MayBe(true, kind); }

  // The share of all ids that match, from a sample.
  double EstimateShare() const;

  // All ids that match, vacant ones perhaps among them. It uses the indexes, and scans a field that
  // has none only if no other test leaves few nodes.
  absl::StatusOr<std::shared_ptr<const Roaring>> Select(const Cancellation& cancellation) const;

 private:
  class Binder;

  enum class Type { kAnd, kOr, kNot, kKind, kHasValue, kTags, kRange, kFlag, kText };

  Condition(Type type, const NodeTable& nodes) : type_(type), nodes_(&nodes) {}

  bool MatchesText(std::string_view text) const;
  bool MayBe(bool outcome, KindId kind) const;
  absl::StatusOr<std::shared_ptr<const Roaring>> SelectAll(const Cancellation& cancellation) const;
  Roaring Scan() const;

  Type type_;
  const NodeTable* nodes_;
  std::vector<Condition> operands_;
  const AttributeColumn* column_ = nullptr;

  // What each type of test compares with. Several tags or texts mean any of them.
  KindSet kinds_;
  std::vector<uint32_t> tags_;  // Sorted.
  double low_ = 0;
  double high_ = 0;
  bool flag_ = false;
  Tags texts_;  // Sorted.
  Comparator comparator_ = Comparator::kEqual;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ATTRIBUTES_CONDITION_H_
