#include "storage/commit/transaction.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/node_kind.h"
#include "base/text.h"
#include "storage/kv/bytes.h"
#include "storage/nodes/node_blocks.h"
#include "storage/rows/reader.h"

namespace snapgraph {

using Type = Mutation::Type;

// A commit of the usual size goes on even while large work has taken all that it may.
constexpr uint64_t kSmallCommitBytes = uint64_t{32} << 20;

Transaction::Transaction(const Snapshot& base, MemoryBudget* memory)
    : base_(base),
      budget_(memory),
      memory_(memory, kSmallCommitBytes),
      record_(base.record),
      nodes_(base.nodes.Fork()),
      rows_(base, nodes_, memory_) {}

absl::StatusOr<Receipt> Transaction::Apply(const Batch& batch) {
  if (batch.requires_kinds) SG_RETURN_IF_ERROR(CheckKinds(batch.mutations));
  record_.revision = std::max(record_.revision, base_.revision_floor) + 1;
  receipt_ = {.revision = record_.revision};
  SG_RETURN_IF_ERROR(Prefetch(batch.mutations));
  for (const Mutation& mutation : batch.mutations) SG_RETURN_IF_ERROR(Apply(mutation));
  return receipt_;
}

// Judges by the graph as the batches before this one left it.
absl::Status Transaction::CheckKinds(std::span<const Mutation> mutations) const {
  KindCheck check(record_.nodes);
  for (const auto& [name, nodes] : record_.kinds) check.AddKind(name, nodes);
  for (const Mutation& mutation : mutations) {
    SG_RETURN_IF_ERROR(check(mutation.node));
    if (mutation.is_edge()) SG_RETURN_IF_ERROR(check(mutation.target));
  }
  return absl::OkStatus();
}

// Binds every key that the mutations name, and loads their edges' rows.
absl::Status Transaction::Prefetch(std::span<const Mutation> mutations) {
  constexpr uint64_t kMutationBytes = 300;  // Its keys' bindings, and any new index entries.
  SG_RETURN_IF_ERROR(memory_.GrowBy(kMutationBytes * mutations.size()));
  bindings_.reserve(bindings_.size() + 2 * mutations.size());
  std::vector<std::string_view> keys;
  const auto note = [&](std::string_view key) {
    if (bindings_.try_emplace(key).second) keys.push_back(key);
  };
  for (const Mutation& mutation : mutations) {
    note(mutation.node);
    if (mutation.is_edge()) note(mutation.target);
  }
  SG_ASSIGN_OR_RETURN(const auto ids, Reader(base_).FindAll(keys));
  for (size_t i = 0; i < keys.size(); ++i) bindings_[keys[i]] = {ids[i], ids[i]};

  std::vector<RowId> rows;
  for (const Mutation& mutation : mutations) {
    if (!mutation.is_edge()) continue;
    if (const auto id = bindings_[mutation.node].id) rows.push_back({Direction::kOut, *id});
    if (const auto id = bindings_[mutation.target].id) rows.push_back(Mirror(Direction::kOut, *id));
  }
  return rows_.Prefetch(rows);
}

absl::Status Transaction::Apply(const Mutation& mutation) {
  const Type type = mutation.type;
  const bool adds = type == Type::kSetEdge || type == Type::kAddNode || type == Type::kHideNode ||
                    (type == Type::kAddToEdge && mutation.weight > 0);
  SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, Resolve(mutation.node, adds));
  if (type == Type::kRemoveNode) removed_.push_back(mutation.node);
  if (!id || type == Type::kAddNode) return absl::OkStatus();
  if (mutation.is_edge()) {
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> target, Resolve(mutation.target, adds));
    return target ? ChangeEdge(*id, *target, mutation) : absl::OkStatus();
  }
  if (type == Type::kRemoveNode) return RemoveNode(mutation.node, *id);
  if (SetHidden(*id, type == Type::kHideNode)) ++receipt_.nodes_changed;
  return absl::OkStatus();
}

absl::StatusOr<std::optional<NodeId>> Transaction::Resolve(std::string_view key, bool add) {
  std::optional<NodeId>& bound = bindings_[key].id;
  if (bound || !add) return bound;
  SG_RETURN_IF_ERROR(CheckRoomForNode(record_));
  // Nodes stay in memory, so they must not grow into what is kept for small work.
  if (budget_ != nullptr) SG_RETURN_IF_ERROR(budget_->CheckFits(uint64_t{1} << 20));
  const NodeId id =
      record_.nodes < record_.ids ? *nodes_.FirstVacant() : static_cast<NodeId>(record_.ids++);
  const KindId kind = record_.KindOfKey(key);
  nodes_.Occupy(id, HashKey(key), kind);
  new_keys_[id] = key;
  new_degrees_.push_back(id);
  if (kind != 0) ++record_.kinds[kind - 1].nodes;
  ++record_.nodes;
  ++receipt_.nodes_added;
  return bound = id;
}

// The neighbour's row that holds the same edge as a row of this direction.
RowId Transaction::Mirror(Direction direction, NodeId neighbor) const {
  return {record_.directed && direction == Direction::kOut ? Direction::kIn : Direction::kOut,
          neighbor};
}

absl::Status Transaction::ChangeEdge(NodeId source, NodeId target, const Mutation& mutation) {
  const RowId row{Direction::kOut, source};
  SG_ASSIGN_OR_RETURN(const float before, rows_.Weight(row, target));
  float after = mutation.type == Type::kRemoveEdge ? 0 : mutation.weight;
  if (mutation.type == Type::kAddToEdge) after = std::max(before + after, 0.0F);
  if (std::isinf(after)) {
    return InvalidArgument(
        "the weight between %s and %s would be more than a float32 holds; scale the weights down",
        Quoted(mutation.node), Quoted(mutation.target));
  }
  if (after == before) return absl::OkStatus();
  CountEdge(before, after);
  if (before == 0 || after == 0) new_degrees_.insert(new_degrees_.end(), {source, target});
  SG_RETURN_IF_ERROR(rows_.Set(row, target, after));
  return rows_.Set(Mirror(Direction::kOut, target), source, after);
}

void Transaction::CountEdge(float before, float after) {
  if (before != 0 && before != 1) --record_.weighted_edges;
  if (after != 0 && after != 1) ++record_.weighted_edges;
  if (before == 0) {
    ++record_.edges;
    ++receipt_.edges_added;
  } else if (after == 0) {
    --record_.edges;
    ++receipt_.edges_removed;
  } else {
    ++receipt_.edges_changed;
  }
}

absl::Status Transaction::RemoveEdges(RowId row) {
  SG_ASSIGN_OR_RETURN(const DecodedRow edges, rows_.Take(row));
  std::vector<RowId> mirrors;
  mirrors.reserve(edges.neighbors.size());
  for (const NodeId neighbor : edges.neighbors) mirrors.push_back(Mirror(row.direction, neighbor));
  SG_RETURN_IF_ERROR(rows_.Prefetch(mirrors));
  for (size_t i = 0; i < mirrors.size(); ++i) {
    SG_RETURN_IF_ERROR(rows_.Set(mirrors[i], row.node, 0));
    CountEdge(edges.weight(i), 0);
    new_degrees_.push_back(mirrors[i].node);
  }
  return absl::OkStatus();
}

absl::Status Transaction::RemoveNode(std::string_view key, NodeId id) {
  SG_RETURN_IF_ERROR(RemoveEdges({Direction::kOut, id}));
  if (record_.directed) SG_RETURN_IF_ERROR(RemoveEdges({Direction::kIn, id}));
  SetHidden(id, false);
  if (const KindId kind = nodes_.kind(id); kind != 0) --record_.kinds[kind - 1].nodes;
  --record_.nodes;
  ++receipt_.nodes_removed;
  nodes_.Vacate(id);
  new_keys_[id] = {};
  new_degrees_.push_back(id);
  bindings_[key].id.reset();
  return absl::OkStatus();
}

// Returns whether the flag changed.
bool Transaction::SetHidden(NodeId id, bool hidden) {
  if (nodes_.hidden(id) == hidden) return false;
  nodes_.SetHidden(id, hidden);
  new_degrees_.push_back(id);
  record_.hidden += hidden ? 1 : -1;
  return true;
}

absl::Status Transaction::FinishKeys(std::vector<Database::Change>& changes) {
  for (const auto& [key, binding] : bindings_) {
    if (binding.id == binding.stored) continue;
    const KeyDigest digest = KeyDigest::Of(key, record_.generation);
    changes.push_back({Family::kIndex, IndexKey(record_.generation, digest)});
    if (!binding.id) continue;
    changes.back().value = EncodeNumber(*binding.id);
    base_.id_cache.Insert(digest, *binding.id);
  }

  Reader reader(base_);
  for (auto edit = new_keys_.begin(); edit != new_keys_.end();) {
    const uint32_t block = edit->first / kBlockNodes;
    const auto first = static_cast<NodeId>(block * kBlockNodes);
    std::string_view stored;
    if (first < base_.nodes.size()) {
      SG_ASSIGN_OR_RETURN(stored, reader.KeyBlock(first));
    }
    SG_RETURN_IF_ERROR(memory_.GrowBy(kCopiesOfAChange * stored.size()));
    ByteReader old_keys(stored);
    std::string bytes;
    for (NodeId id = first; id < std::min(first + kBlockNodes, nodes_.size()); ++id) {
      const std::string_view old_key = id < base_.nodes.size() ? old_keys.Text() : "";
      AppendText(edit != new_keys_.end() && edit->first == id ? edit++->second : old_key, bytes);
    }
    if (!old_keys.finished()) return Damaged("a block of keys does not decode");
    changes.push_back(
        {Family::kNodes, BlockKey(record_.generation, BlockKind::kKeys, block), std::move(bytes)});
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const Revision>> Transaction::Finish(
    std::vector<Database::Change>& changes) {
  SG_RETURN_IF_ERROR(rows_.Finish(changes));
  SG_RETURN_IF_ERROR(FinishKeys(changes));
  std::ranges::sort(new_degrees_);
  std::optional<uint32_t> last;
  for (const NodeId id : new_degrees_) {
    const uint32_t block = id / kBlockNodes;
    if (std::exchange(last, block) == block) continue;
    changes.push_back({Family::kNodes, BlockKey(record_.generation, BlockKind::kDegrees, block),
                       EncodeDegreeBlock(nodes_, block)});
  }
  return std::make_shared<const Revision>(
      Revision{std::move(record_), std::move(nodes_), base_.revision->generation});
}

}  // namespace snapgraph
