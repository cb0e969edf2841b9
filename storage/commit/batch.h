// The unit of every live write. Its text belongs to the caller.

#ifndef SNAPGRAPH_STORAGE_COMMIT_BATCH_H_
#define SNAPGRAPH_STORAGE_COMMIT_BATCH_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/attributes.h"
#include "base/status.h"

namespace snapgraph {
namespace records {
class Feed_Step;
class LogEntry_Batch;
}  // namespace records

struct Mutation {
  // The numbers are stored, in the log and in a batch's fingerprint.
  enum class Type : uint8_t {
    kSetEdge = 0,  // Adds both nodes. A weight of 0 removes the edge.
    kAddToEdge =
        1,  // Removes the edge if the sum is not above 0. A positive weight adds the nodes.
    kRemoveEdge = 2,  // The nodes stay.
    kAddNode = 3,
    kRemoveNode = 4,  // With its edges.
    kHideNode = 5,    // Adds the node, so that the flag can precede its first edge.
    kUnhideNode = 6,
    // Removes the edge if it has expired, and with a visitor's last edge the visitor.
    kExpireEdge = 7,
    // These change the fields that they name. The first two add the node, if they bring a value.
    kSetAttributes = 8,
    kAddTags = 9,
    kRemoveTags = 10,
    kRaiseEdge = 11,  // As kSetEdge, but it never lowers the weight. An import merges rows so.
  };

  bool is_edge() const {
    return type <= Type::kRemoveEdge || type == Type::kExpireEdge || type == Type::kRaiseEdge;
  }
  bool has_attributes() const { return type >= Type::kSetAttributes && type <= Type::kRemoveTags; }
  bool has_stamp() const { return time || !event.empty(); }

  Type type = Type::kSetEdge;
  std::string_view node;    // Or an edge's source.
  std::string_view target;  // Edges only.
  float weight = 1;         // Finite; negative only to add.

  // For setting or adding to an edge. In a timed graph the time is the entry's by default, and an
  // edge keeps its latest. With an event, the weight is multiplied by that type's, and setting it
  // never lowers it.
  std::optional<int64_t> time;
  std::string_view event;

  std::shared_ptr<const Attributes> attributes;  // For the types that have them.
};

// Mutations that apply in order, all or none. Removing what is not there is no error.
struct Batch {
  std::vector<Mutation> mutations;
  std::string_view request_id;  // Unless empty, a repeat within a day is not applied again.
  bool requires_kinds = false;  // Whether to refuse a key without a kind where all nodes have one.
  const records::Feed_Step* feed_step = nullptr;  // If the mutations come from a feed.
};

// The batch must name at most kMaxEventTypes events.
void EncodeBatch(const Batch& batch, records::LogEntry_Batch& message);

// The result refers to the message's text.
absl::StatusOr<Batch> DecodeBatch(const records::LogEntry_Batch& message);

bool RemovesNodes(const records::LogEntry_Batch& message);

// What an entry did.
struct Receipt {
  bool operator==(const Receipt&) const = default;

  uint64_t revision = 0;
  uint64_t nodes_added = 0;
  uint64_t nodes_removed = 0;
  uint64_t nodes_changed = 0;  // Hidden, unhidden, or given other attributes.
  uint64_t edges_added = 0;
  uint64_t edges_removed = 0;
  uint64_t edges_changed = 0;  // Given another weight, time or event.
  bool repeated = false;       // Whether an earlier batch with this request id did it.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_BATCH_H_
