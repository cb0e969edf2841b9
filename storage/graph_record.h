// A graph's entry in the catalog.

#ifndef SNAPGRAPH_STORAGE_GRAPH_RECORD_H_
#define SNAPGRAPH_STORAGE_GRAPH_RECORD_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/attributes.h"
#include "base/events.h"
#include "base/status.h"
#include "graph/edge.h"
#include "graph/heat.h"
#include "storage/kv/keys.h"

namespace snapgraph {

namespace records {
class Graph;
}  // namespace records

// 0 for a node of no kind, otherwise one more than the kind's place in GraphRecord::kinds.
using KindId = uint8_t;

inline constexpr uint64_t kMaxNodes = 4'000'000'000;

// What `configure` sets. A graph that replaces another takes these over.
struct GraphSettings {
  bool operator==(const GraphSettings&) const = default;

  int64_t half_life = kDefaultHalfLife;
  int64_t keep_for = 0;  // Edges expire this long before the latest time; 0 for never.
  std::vector<std::string> seen_events;     // The types that make a node seen; empty for all.
  std::map<std::string, double> recommend;  // The recommender's defaults, by name.
  std::vector<std::string> scored_fields;   // Those whose tags count in a score; empty for all.
};

struct GraphRecord {
  struct Kind {
    bool operator==(const Kind&) const = default;

    std::string name;
    uint64_t nodes = 0;
  };

  bool operator==(const GraphRecord&) const = default;

  // A key is of a declared kind if it starts with that kind's name and a colon.
  KindId KindOfKey(std::string_view key) const;
  KindId KindNamed(std::string_view kind) const;

  // A field's place in `fields`. The error is INVALID_ARGUMENT, and lists some that there are.
  std::optional<size_t> FindField(std::string_view field) const;
  absl::StatusOr<size_t> FieldOrError(std::string_view field) const;

  // Of the first two kinds, the one that visits and the one that is visited. The second visits only
  // if the names say so. Both are 0 with under two kinds.
  KindId visitor_kind() const;
  KindId item_kind() const { return kinds.size() < 2 ? 0 : 3 - visitor_kind(); }

  // An edge is seen if it has one of these events, or no events.
  EventSet seen_events() const;

  // The last revision with a change that a replace would discard.
  uint64_t written_revision() const {
    return revision_before_expiry != 0 ? revision_before_expiry : structure_revision;
  }

  int64_t heat_epoch() const { return Decay(settings.half_life).TermOf(latest_time).epoch; }

  double heat_per_unit() const { return Decay(settings.half_life).HeatPerUnit(latest_time); }

  bool IsExpired(EdgeStamp stamp) const {
    return timed && settings.keep_for > 0 && stamp.time() < latest_time - settings.keep_for;
  }

  std::string name;
  GenerationId generation = 0;
  GenerationId receipt_generation = 0;  // That of its first import.
  uint64_t position = 0;                // Of the last log entry that was applied.
  uint64_t revision = 0;
  uint64_t structure_revision = 0;  // The last that changed more than columns or attributes.
  uint64_t import_revision = 0;     // Ids keep their meaning from this one on.
  uint64_t first_revision = 0;      // No earlier one is of this graph.
  uint32_t receipt_day = 0;         // The latest day of any batch, counted from 1970.
  uint32_t index_buckets = 0;       // Of the keys that it was imported with.
  bool directed = false;
  uint64_t ids = 0;  // The nodes, and the ids that removed ones left vacant.
  uint64_t nodes = 0;
  uint64_t hidden = 0;          // Nodes that are kept out of recommendations.
  uint64_t edges = 0;           // An undirected edge counts once.
  uint64_t weighted_edges = 0;  // Those whose weight is not 1.
  std::vector<Kind> kinds;
  std::vector<Field> fields;
  std::optional<double> scale;  // The embedding scale, if pinned.

  bool timed = false;
  int64_t latest_time = 0;         // A removal does not lower it; see Store::SettleLatestTime().
  bool latest_is_removed = false;  // Whether an event of that time has gone since the last came.
  uint64_t dismissals = 0;  // Pairs with an event of a negative type. They are not among the edges.
  EventTypes event_types;
  // If only expiry and the nodes that attributes add have changed the structure since some
  // revision, that revision; otherwise 0.
  uint64_t revision_before_expiry = 0;
  GraphSettings settings;
  std::map<std::string, std::string> feeds;  // By topic, each a serialized records::Feed.

  bool is_stale =
      false;  // Not stored. Its log could not be replayed, so the graph has changed since.
};

// The memory that a graph takes beside its nodes.
uint64_t OverheadBytes(const GraphRecord& record);

// RESOURCE_EXHAUSTED if the graph cannot take another node.
absl::Status CheckRoomForNode(const GraphRecord& record);

// The name is the catalog's key, and not in the message.
records::Graph ToMessage(const GraphRecord& record);
GraphRecord FromMessage(std::string_view name, const records::Graph& message);
std::string EncodeRecord(const GraphRecord& record);
absl::StatusOr<GraphRecord> DecodeRecord(std::string_view name, std::string_view bytes);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_GRAPH_RECORD_H_
