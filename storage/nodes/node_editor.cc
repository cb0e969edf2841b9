#include "storage/nodes/node_editor.h"

#include <algorithm>
#include <string>
#include <utility>

#include "storage/kv/bytes.h"
#include "storage/nodes/key_index.h"
#include "storage/rows/reader.h"

namespace snapgraph {

absl::StatusOr<std::vector<std::optional<NodeId>>> NodeEditor::FindInBase(
    std::span<const std::string_view> keys) const {
  return Reader(base_).FindAll(keys);
}

void NodeEditor::NoteChanged(NodeId id) {
  const uint32_t block = id / kBlockNodes;
  if (changed_blocks_.empty() || changed_blocks_.back() != block) changed_blocks_.push_back(block);
}

absl::StatusOr<NodeId> NodeEditor::Add(std::string_view key) {
  GraphRecord& record = next_.record;
  SG_RETURN_IF_ERROR(CheckRoomForNode(record));
  const NodeId id =
      record.nodes < record.ids ? *next_.nodes.FirstVacant() : static_cast<NodeId>(record.ids++);
  const KindId kind = record.KindOfKey(key);
  next_.nodes.Occupy(id, HashKey(key), kind);
  if (kind != 0) ++record.kinds[kind - 1].nodes;
  ++record.nodes;
  rebound_[key] = id;
  new_keys_[id] = key;
  NoteChanged(id);
  return id;
}

void NodeEditor::Remove(std::string_view key, NodeId id) {
  GraphRecord& record = next_.record;
  SetHidden(id, false);
  if (const KindId kind = next_.nodes.kind(id); kind != 0) --record.kinds[kind - 1].nodes;
  --record.nodes;
  removed_hashes_.emplace_back(id, uint64_t{next_.nodes.info(id).key_hash});
  removed_digests_.emplace_back(KeyDigest::Of(key, record.generation), id);
  next_.nodes.Vacate(id);
  rebound_[key] = std::nullopt;
  new_keys_[id] = {};
  NoteChanged(id);
}

bool NodeEditor::SetHidden(NodeId id, bool hidden) {
  if (next_.nodes.hidden(id) == hidden) return false;
  next_.nodes.SetHidden(id, hidden);
  next_.record.hidden += hidden ? 1 : -1;
  NoteChanged(id);
  return true;
}

absl::Status NodeEditor::Finish(ValueChanges& changes, MemoryReservation& memory) {
  const GenerationId generation = next_.record.generation;
  changes.degree_blocks = std::move(changed_blocks_);
  changes.removed_hashes = std::move(removed_hashes_);
  for (const auto& [key, id] : rebound_) {
    const KeyDigest digest = KeyDigest::Of(key, generation);
    changes.values.push_back({Family::kIndex, IndexKey(generation, digest)});
    if (!id) continue;
    changes.values.back().value = EncodeNumber(*id);
    base_.id_cache.Insert(digest, *id);
  }
  constexpr uint64_t kBucketBytes = 512;
  SG_RETURN_IF_ERROR(memory.GrowBy(
      kBucketBytes * std::min<uint64_t>(removed_digests_.size(), next_.record.index_buckets)));
  SG_RETURN_IF_ERROR(RemoveFromBuckets(base_, removed_digests_, changes.values));

  Reader reader(base_);
  std::string bytes;
  for (auto edit = new_keys_.begin(); edit != new_keys_.end();) {
    const uint32_t block = edit->first / kBlockNodes;
    const auto first = static_cast<NodeId>(block * kBlockNodes);
    std::string_view stored;
    if (first < base_.nodes.size()) {
      SG_ASSIGN_OR_RETURN(stored, reader.KeyBlock(first));
    }
    ByteReader old_keys(stored);
    bytes.clear();
    for (NodeId id = first; id < std::min(first + kBlockNodes, next_.nodes.size()); ++id) {
      const std::string_view old_key = id < base_.nodes.size() ? old_keys.Text() : "";
      AppendText(edit != new_keys_.end() && edit->first == id ? edit++->second : old_key, bytes);
    }
    if (!old_keys.finished()) return Damaged("a block of keys does not decode");
    SG_RETURN_IF_ERROR(memory.GrowBy(bytes.size()));
    changes.values.push_back(
        {Family::kNodes, BlockKey(generation, BlockKind::kKeys, block), bytes});
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
