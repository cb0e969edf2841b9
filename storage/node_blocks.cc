#include "storage/node_blocks.h"

#include <algorithm>

#include "storage/bytes.h"
#include "storage/keys.h"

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
        for (const size_t end = std::min(next + kBlockNodes, record.nodes); next < end; ++next) {
          decode(static_cast<NodeId>(next), reader);
        }
        return reader.finished() ? absl::OkStatus() : Damaged("a block of nodes does not decode");
      }));
  return next == record.nodes ? absl::OkStatus() : Damaged("nodes are missing");
}

}  // namespace

std::string EncodeDegreeBlock(const NodeTable& nodes, uint32_t block) {
  std::string out;
  const size_t first = size_t{block} * kBlockNodes;
  for (size_t id = first; id < std::min(first + kBlockNodes, nodes.size()); ++id) {
    AppendVarint(nodes.info(static_cast<NodeId>(id)).degree, out);
  }
  return out;
}

absl::StatusOr<std::string_view> KeyInBlock(std::string_view block, NodeId id) {
  ByteReader reader(block);
  for (size_t skipped = 0; skipped < id % kBlockNodes; ++skipped) reader.Text();
  const std::string_view key = reader.Text();
  if (!reader.ok()) return Damaged("a block of keys does not decode");
  return key;
}

absl::StatusOr<NodeTable> LoadNodeTable(const Database::View& view, const GraphRecord& record) {
  NodeTable nodes;
  SG_RETURN_IF_ERROR(ScanBlocks(view, record, BlockKind::kKeys, [&](NodeId, ByteReader& reader) {
    const std::string_view key = reader.Text();
    nodes.Append(HashKey(key), record.KindOfKey(key));
  }));
  SG_RETURN_IF_ERROR(
      ScanBlocks(view, record, BlockKind::kDegrees, [&](NodeId id, ByteReader& reader) {
        nodes.SetRow(id, static_cast<uint32_t>(reader.Varint()));
      }));
  return nodes;
}

}  // namespace snapgraph
