#include "storage/nodes/node_blocks.h"

#include <algorithm>

#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"

namespace snapgraph {
namespace {

// Calls decode(id, reader) once for each of the graph's nodes, to consume that node's item.
template <class Decode>
absl::Status ScanBlocks(const Database::View& view, const GraphRecord& record, BlockKind kind,
                        Decode decode) {
  size_t next = 0;
  SG_RETURN_IF_ERROR(view.Scan(
      Family::kNodes, BlockRange(record.generation, kind),
      [&](std::string_view /*key*/, std::string_view block) {
        ByteReader reader(block);
        for (const size_t end = std::min(next + kBlockNodes, record.ids); next < end; ++next) {
          decode(static_cast<NodeId>(next), reader);
        }
        return reader.finished() ? absl::OkStatus() : Damaged("a block of nodes does not decode");
      }));
  return next == record.ids ? absl::OkStatus() : Damaged("nodes are missing");
}

absl::Status LoadHeats(const Database::View& view, const GraphRecord& record, NodeTable& nodes) {
  return view.Scan(
      Family::kNodes, BlockRange(record.generation, BlockKind::kHeat),
      [&](std::string_view key, std::string_view block) {
        ByteReader reader(block);
        const int64_t age = nodes.heat_epoch() - Unzigzag(reader.Varint());
        const size_t first = size_t{BlockOfKey(key)} * kBlockNodes;
        for (size_t next = first; next < std::min(first + kBlockNodes, nodes.size()); ++next) {
          const auto id = static_cast<NodeId>(next);
          nodes.SetHeat(id, Heat{reader.Varint(), reader.Varint()}.Aged(age));
          if (const auto dismissals = static_cast<uint32_t>(reader.Varint()); dismissals > 0)
            nodes.SetRow(id, Direction::kDismissed, dismissals);
        }
        return reader.finished() ? absl::OkStatus() : Damaged("a block of heats does not decode");
      });
}

}  // namespace

std::string EncodeHeatBlock(const NodeTable& nodes, uint32_t block) {
  std::string out = EncodeNumber(Zigzag(nodes.heat_epoch()));
  const size_t first = size_t{block} * kBlockNodes;
  const size_t end = std::min(first + kBlockNodes, nodes.size());
  for (auto id = static_cast<NodeId>(first); id < end; ++id) {
    const auto [current, previous] = nodes.heat(id);
    for (const uint64_t number :
         {current, previous, uint64_t{nodes.degree(id, Direction::kDismissed)}})
      AppendVarint(number, out);
  }
  return out;
}

std::string EncodeDegreeBlock(const NodeTable& nodes, uint32_t block) {
  std::string out;
  const size_t first = size_t{block} * kBlockNodes;
  const size_t end = std::min(first + kBlockNodes, nodes.size());
  for (auto id = static_cast<NodeId>(first); id < end; ++id) {
    AppendVarint(2 * uint64_t{nodes.info(id).degree} + (nodes.hidden(id) ? 1 : 0), out);
    if (nodes.directed()) AppendVarint(nodes.degree(id, Direction::kIn), out);
  }
  return out;
}

absl::StatusOr<std::string_view> KeyInBlock(std::string_view block, NodeId id) {
  size_t before = id % kBlockNodes;
  size_t start = 0;
  // Most lengths are one byte.
  for (; before > 0 && start < block.size() && static_cast<uint8_t>(block[start]) < 0x80; --before)
    start += 1 + static_cast<uint8_t>(block[start]);
  ByteReader reader(block.substr(std::min(start, block.size())));
  for (; before > 0; --before) reader.Text();
  const std::string_view key = reader.Text();
  if (!reader.ok()) return Damaged("a block of keys does not decode");
  return key;
}

absl::StatusOr<NodeTable> LoadNodeTable(const Database::View& view, const GraphRecord& record,
                                        IdCache* ids) {
  NodeTable nodes(record.directed);
  if (record.timed) nodes.SetHeatEpoch(record.heat_epoch());
  SG_RETURN_IF_ERROR(ScanBlocks(view, record, BlockKind::kKeys, [&](NodeId id, ByteReader& reader) {
    const std::string_view key = reader.Text();
    nodes.Occupy(id, HashKey(key), record.KindOfKey(key));
    if (key.empty()) {
      nodes.Vacate(id);
    } else if (ids != nullptr) {
      ids->Insert(KeyDigest::Of(key, record.generation), id);
    }
  }));
  SG_RETURN_IF_ERROR(
      ScanBlocks(view, record, BlockKind::kDegrees, [&](NodeId id, ByteReader& reader) {
        const uint64_t packed = reader.Varint();
        nodes.SetRow(id, Direction::kOut, static_cast<uint32_t>(packed / 2));
        nodes.SetHidden(id, packed % 2 == 1);
        if (record.directed)
          nodes.SetRow(id, Direction::kIn, static_cast<uint32_t>(reader.Varint()));
      }));
  if (record.timed) SG_RETURN_IF_ERROR(LoadHeats(view, record, nodes));
  return nodes;
}

}  // namespace snapgraph
