#include "storage/commit/apply_batch.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "base/node_kind.h"
#include "base/text.h"
#include "storage/commit/apply_feeds.h"
#include "storage/commit/edge_change.h"
#include "storage/kv/bytes.h"
#include "storage/rows/chunks.h"

namespace snapgraph {
namespace {

using Type = Mutation::Type;

constexpr uint64_t kEditBytes = 128;    // An edge's two edits, their rows' heads and its undo.
constexpr uint64_t kValueBytes = 240;   // A key's binding, or a buffered change.
constexpr size_t kPrefetchedRun = 256;  // Mutations whose keys and rows are fetched together.

// What each kind of mutation means.
class BatchApplier {
 public:
  BatchApplier(Transaction& transaction, int64_t now, bool requires_kinds)
      : transaction_(transaction),
        record_(transaction.next().record),
        nodes_(transaction.nodes()),
        rows_(transaction.EditRows()),
        // Hidden nodes without a kind are left over from a replace, and are no sign that kinds are
        // optional.
        kind_check_(record_.nodes - transaction.next().nodes.hidden_without_kind()),
        now_(now),
        requires_kinds_(requires_kinds) {
    for (const auto& [name, nodes] : record_.kinds) kind_check_.AddKind(name, nodes);
  }

  absl::StatusOr<Receipt> Run(std::span<const Mutation> mutations) {
    for (size_t first = 0; first < mutations.size(); first += kPrefetchedRun)
      SG_RETURN_IF_ERROR(
          ApplyRun(mutations.subspan(first, std::min(kPrefetchedRun, mutations.size() - first))));
    SG_RETURN_IF_ERROR(transaction_.attributes().EndBatch());
    SG_RETURN_IF_ERROR(transaction_.Reserve(0));
    return receipt_;
  }

 private:
  absl::Status ApplyRun(std::span<const Mutation> run) {
    SG_RETURN_IF_ERROR(transaction_.Reserve(kEditBytes * run.size()));
    std::vector<std::string_view> keys;
    keys.reserve(2 * run.size());
    for (const Mutation& mutation : run) {
      keys.push_back(mutation.node);
      if (mutation.is_edge()) keys.push_back(mutation.target);
    }
    SG_ASSIGN_OR_RETURN(const auto ids, nodes_.FindInBase(keys));

    std::vector<EdgeId> edges;
    edges.reserve(run.size());
    for (size_t next = 0; const Mutation& mutation : run) {
      if (mutation.is_edge() && ids[next] && ids[next + 1])
        edges.push_back({*ids[next], *ids[next + 1]});
      next += mutation.is_edge() ? 2 : 1;
    }
    SG_RETURN_IF_ERROR(rows_.Prefetch(edges));
    for (size_t next = 0; const Mutation& mutation : run) {
      SG_RETURN_IF_ERROR(mutation.is_edge() ? ChangeEdge(mutation, ids[next], ids[next + 1])
                                            : ChangeNode(mutation, ids[next]));
      next += mutation.is_edge() ? 2 : 1;
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<NodeId>> Resolve(std::string_view key, std::optional<NodeId> in_base,
                                                bool add) {
    const std::optional<NodeId> id = nodes_.Find(key, in_base);
    if (id) return id;
    if (requires_kinds_) SG_RETURN_IF_ERROR(kind_check_(key));
    if (!add) return id;
    SG_RETURN_IF_ERROR(transaction_.Reserve(kValueBytes));
    ++receipt_.nodes_added;
    return nodes_.Add(key);
  }

  absl::Status ChangeEdge(const Mutation& mutation, std::optional<NodeId> source,
                          std::optional<NodeId> target) {
    const bool was_timed = record_.timed;
    SG_ASSIGN_OR_RETURN(const EdgeChange change, EdgeChange::Of(mutation, now_, record_));
    if (record_.timed != was_timed) SetLatestTime(0);
    SG_ASSIGN_OR_RETURN(source, Resolve(mutation.node, source, change.adds_nodes()));
    SG_ASSIGN_OR_RETURN(target, Resolve(mutation.target, target, change.adds_nodes()));
    if (!source || !target) return absl::OkStatus();

    SG_ASSIGN_OR_RETURN(const PairState before, StateOf(*source, *target));
    const PairState after = change.ApplyTo(before, record_);
    if (std::isinf(after.value.weight)) {
      return InvalidArgument(
          "the weight between %s and %s would be more than a float32 holds; scale the weights down",
          Quoted(mutation.node), Quoted(mutation.target));
    }
    if (after == before) return absl::OkStatus();
    SetPair({*source, *target}, before, after);
    if (mutation.type != Type::kExpireEdge) return absl::OkStatus();
    SG_RETURN_IF_ERROR(RemoveIfIdleVisitor(mutation.node, *source));
    return RemoveIfIdleVisitor(mutation.target, *target);
  }

  absl::StatusOr<PairState> StateOf(NodeId source, NodeId target) {
    SG_ASSIGN_OR_RETURN(const EdgeValue edge, rows_.Value({source, target}));
    if (edge.exists() || record_.dismissals == 0) return PairState{edge};
    SG_ASSIGN_OR_RETURN(const EdgeValue dismissal,
                        rows_.Value({source, target, /*is_dismissal=*/true}));
    return PairState{dismissal, dismissal.exists()};
  }

  void SetLatestTime(int64_t time) {
    record_.latest_time = time;
    NodeTable& nodes = transaction_.next().nodes;
    const int64_t epoch = record_.heat_epoch();
    epoch < nodes.heat_epoch() ? nodes.RestartHeat(epoch) : nodes.SetHeatEpoch(epoch);
  }

  void SetPair(EdgeId pair, PairState before, PairState after) {
    const int64_t time = after.value.stamp.time();
    if (record_.timed && after.exists() &&
        (time > record_.latest_time || record_.edges + record_.dismissals == 0))
      SetLatestTime(time);
    if (record_.timed && (after.exists() ? time : before.value.stamp.time()) == record_.latest_time)
      record_.latest_is_removed = !after.exists();
    for (const bool is_dismissal : {false, true}) {
      const EdgeValue from = before.is_dismissal == is_dismissal ? before.value : EdgeValue();
      const EdgeValue to = after.is_dismissal == is_dismissal ? after.value : EdgeValue();
      if (from == to) continue;
      rows_.Set({pair.source, pair.target, is_dismissal}, from, to);
      (is_dismissal ? record_.dismissals : record_.edges) += int{to.exists()} - int{from.exists()};
      record_.weighted_edges +=
          int{to.exists() && to.weight != 1} - int{from.exists() && from.weight != 1};
    }
    if (before.exists() != after.exists() || before.is_dismissal != after.is_dismissal) {
      for (const NodeId end : {pair.source, pair.target})
        transaction_.attributes().NoteEdgesChanged(end);
    }
    ++(!before.exists() ? receipt_.edges_added
       : after.exists() ? receipt_.edges_changed
                        : receipt_.edges_removed);
  }

  // Else the keys of a shop's anonymous sessions would pile up for ever.
  absl::Status RemoveIfIdleVisitor(std::string_view key, NodeId id) {
    const NodeTable& nodes = transaction_.next().nodes;
    const bool is_idle = nodes.edge_count(id) == 0 && nodes.degree(id, Direction::kDismissed) == 0;
    if (!is_idle || nodes.kind(id) == 0 || nodes.kind(id) != record_.visitor_kind() ||
        nodes.hidden(id) || transaction_.next().attributes.Has(id))
      return absl::OkStatus();
    return RemoveNode(key, id);
  }

  absl::Status ChangeAttributes(const Mutation& mutation, std::optional<NodeId> id) {
    using Change = AttributeEditor::Change;
    const Change change = mutation.type == Type::kSetAttributes ? Change::kSet
                          : mutation.type == Type::kAddTags     ? Change::kAddTags
                                                                : Change::kRemoveTags;
    const bool adds = change != Change::kRemoveTags &&
                      !std::ranges::all_of(*mutation.attributes | std::views::values, IsEmpty);
    SG_ASSIGN_OR_RETURN(id, Resolve(mutation.node, id, adds));
    if (!id) return absl::OkStatus();
    SG_RETURN_IF_ERROR(transaction_.Reserve(kValueBytes));
    SG_ASSIGN_OR_RETURN(
        const bool is_changed,
        transaction_.attributes().Apply(*id, mutation.node, change, *mutation.attributes));
    if (is_changed && std::exchange(last_described_, id) != id) ++receipt_.nodes_changed;
    return absl::OkStatus();
  }

  absl::Status ChangeNode(const Mutation& mutation, std::optional<NodeId> id) {
    if (mutation.has_attributes()) return ChangeAttributes(mutation, id);
    const Type type = mutation.type;
    SG_ASSIGN_OR_RETURN(
        id, Resolve(mutation.node, id, type == Type::kAddNode || type == Type::kHideNode));
    if (type == Type::kRemoveNode) return RemoveNode(mutation.node, id);
    if (id && type != Type::kAddNode && nodes_.SetHidden(*id, type == Type::kHideNode))
      ++receipt_.nodes_changed;
    return absl::OkStatus();
  }

  absl::Status RemoveNode(std::string_view key, std::optional<NodeId> id) {
    transaction_.removed().push_back(key);
    for (const auto& column : transaction_.next().columns) {
      if (!id && !column->MayHaveStrays(record_)) continue;
      SG_RETURN_IF_ERROR(transaction_.Reserve(kValueBytes));
      transaction_.Put({Family::kIndex, column->RowKey(key)});
    }
    if (!id) return absl::OkStatus();
    SG_RETURN_IF_ERROR(transaction_.Reserve(kValueBytes));
    SG_RETURN_IF_ERROR(RemoveEdges({Direction::kOut, *id}));
    if (record_.dismissals > 0) SG_RETURN_IF_ERROR(RemoveEdges({Direction::kDismissed, *id}));
    if (record_.directed) SG_RETURN_IF_ERROR(RemoveEdges({Direction::kIn, *id}));
    transaction_.attributes().Clear(*id);
    nodes_.Remove(key, *id);
    ++receipt_.nodes_removed;
    return absl::OkStatus();
  }

  absl::Status RemoveEdges(RowId row) {
    const uint32_t degree = transaction_.next().nodes.degree(row.node, row.direction);
    SG_RETURN_IF_ERROR(transaction_.Reserve(kEditBytes * degree));
    SG_ASSIGN_OR_RETURN(const DecodedRow edges, ReadEdges(transaction_.snapshot(), row, 0, degree));
    if (edges.neighbors.size() != degree) return Damaged("a row disagrees with its degree");
    for (size_t i = 0; i < edges.neighbors.size(); ++i) {
      if (i % kPrefetchedRun == 0) SG_RETURN_IF_ERROR(transaction_.Reserve(0));
      const NodeId other = edges.neighbors[i];
      SetPair(row.direction == Direction::kIn ? EdgeId{other, row.node} : EdgeId{row.node, other},
              {edges.value(i), row.direction == Direction::kDismissed}, {});
    }
    return absl::OkStatus();
  }

  Transaction& transaction_;
  GraphRecord& record_;
  NodeEditor& nodes_;
  RowEditor rows_;
  KindCheck kind_check_;  // Judges by the graph as the batches before this one left it.
  const int64_t now_;
  const bool requires_kinds_;
  Receipt receipt_;
  std::optional<NodeId> last_described_;  // Changes to one node in a row count as one.
};

uint32_t DayOf(int64_t milliseconds) {
  return static_cast<uint32_t>(
      std::chrono::floor<std::chrono::days>(std::chrono::milliseconds(milliseconds)).count());
}

}  // namespace

absl::StatusOr<Receipt> ApplyBatch(const records::LogEntry& entry, Transaction& transaction) {
  SG_ASSIGN_OR_RETURN(const Batch batch, DecodeBatch(entry.batch()));
  GraphRecord& record = transaction.next().record;
  // Older days' receipts are erased in the background, so a clock that goes back must not see them.
  const uint32_t day = std::max(record.receipt_day, DayOf(entry.time()));
  SG_ASSIGN_OR_RETURN(const std::optional<Receipt> earlier,
                      transaction.receipts().Find(batch, day));
  if (earlier) return *earlier;
  std::optional<records::Feed> feed;
  if (batch.feed_step != nullptr) {
    SG_ASSIGN_OR_RETURN(feed, FeedAfter(*batch.feed_step, record));
  }

  constexpr uint64_t kCopiesOfAnEntry =
      4;  // As a message, as bytes, in RocksDB's batch and memtable.
  SG_RETURN_IF_ERROR(transaction.Reserve(kCopiesOfAnEntry * entry.batch().keys().size()));
  transaction.set_broken(true);
  SG_ASSIGN_OR_RETURN(
      Receipt receipt,
      BatchApplier(transaction, entry.time(), batch.requires_kinds).Run(batch.mutations));
  transaction.set_broken(false);
  receipt.revision = RevisionFor(entry, transaction);
  if (receipt.nodes_added > 0 || !std::ranges::all_of(batch.mutations, &Mutation::has_attributes)) {
    const bool may_be_replaced = std::ranges::all_of(batch.mutations, [](const Mutation& mutation) {
      return mutation.type == Type::kExpireEdge || mutation.has_attributes();
    });
    record.revision_before_expiry = may_be_replaced ? record.written_revision() : 0;
    record.structure_revision = receipt.revision;
  }
  record.receipt_day = day;
  if (feed) record.feeds[feed->topic()] = feed->SerializeAsString();
  transaction.receipts().Add(batch, day, receipt);
  return receipt;
}

}  // namespace snapgraph
