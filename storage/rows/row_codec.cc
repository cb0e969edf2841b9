#include "storage/rows/row_codec.h"

#include <algorithm>
#include <cmath>

#include "storage/kv/bytes.h"

namespace snapgraph {

void EncodeChunk(NodeId node, std::span<const NodeId> neighbors, std::span<const float> weights,
                 std::string& out) {
  const bool weighted = std::ranges::any_of(weights, [](float weight) { return weight != 1; });
  out.clear();
  AppendVarint(2 * neighbors.size() + (weighted ? 1 : 0), out);
  const int64_t distance = int64_t{neighbors[0]} - node;
  AppendVarint(distance < 0 ? -2 * distance - 1 : 2 * distance, out);
  for (size_t i = 1; i < neighbors.size(); ++i) {
    AppendVarint(neighbors[i] - neighbors[i - 1] - 1, out);
  }
  if (weighted) {
    for (const float weight : weights) AppendFloat(weight, out);
  }
}

absl::Status DecodeChunk(NodeId node, size_t node_count, std::string_view chunk, DecodedRow& row) {
  ByteReader reader(chunk);
  const uint64_t header = reader.Varint();
  const uint64_t count = header / 2;
  if (count == 0 && reader.ok()) return WrittenByNewerVersion("a row");
  if (count == 0 || count > reader.remaining()) return Damaged("a row has a wrong length");

  const size_t start = row.neighbors.size();
  row.neighbors.resize(start + count);
  const uint64_t zigzag = reader.Varint();
  uint64_t neighbor = node + ((zigzag >> 1) ^ -(zigzag & 1));
  bool valid = neighbor < node_count && (start == 0 || neighbor > row.neighbors[start - 1]);
  row.neighbors[start] = static_cast<NodeId>(neighbor);
  for (size_t i = 1; i < count; ++i) {
    neighbor += std::min<uint64_t>(reader.Varint(), node_count) + 1;  // Cannot wrap around.
    row.neighbors[start + i] = static_cast<NodeId>(neighbor);
  }
  valid &= neighbor < node_count;

  if (header % 2 == 1) {
    row.weights.resize(start, 1);
    for (size_t i = 0; i < count; ++i) {
      const auto weight = reader.Float<float>();
      valid &= std::isfinite(weight) && weight > 0;
      row.weights.push_back(weight);
    }
  } else if (!row.weights.empty()) {
    row.weights.resize(start + count, 1);
  }
  return valid && reader.finished() ? absl::OkStatus() : Damaged("a row does not decode");
}

}  // namespace snapgraph
