#include "storage/rows/row_codec.h"

#include <algorithm>
#include <cmath>

#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

void EncodeStamps(std::span<const EdgeStamp> stamps, bool has_events, std::string& out) {
  const bool in_seconds =
      std::ranges::all_of(stamps, [](EdgeStamp stamp) { return stamp.time() % kSecond == 0; });
  const auto in_units = [&](EdgeStamp stamp) {
    return in_seconds ? stamp.time() / kSecond : stamp.time();
  };
  const int64_t earliest = in_units(std::ranges::min(stamps, {}, &EdgeStamp::time));
  AppendVarint(in_seconds ? kSecond : 1, out);
  AppendVarint(Zigzag(earliest), out);
  for (const EdgeStamp stamp : stamps) AppendVarint(in_units(stamp) - earliest, out);
  if (!has_events) return;
  for (const EdgeStamp stamp : stamps) AppendVarint(stamp.events(), out);
}

// Returns whether they are valid. The sums are unsigned, so that bad bytes only wrap around.
bool DecodeStamps(ByteReader& reader, bool has_events, std::span<EdgeStamp> stamps) {
  const uint64_t unit = reader.Varint();
  const auto earliest = static_cast<uint64_t>(Unzigzag(reader.Varint()));
  bool valid = unit == 1 || unit == kSecond;
  for (EdgeStamp& stamp : stamps) {
    const auto time = static_cast<int64_t>((earliest + reader.Varint()) * unit);
    stamp = {time, 0};
    valid &= stamp.time() == time;
  }
  if (!has_events) return valid;
  for (EdgeStamp& stamp : stamps) {
    const uint64_t events = reader.Varint();
    stamp = {stamp.time(), static_cast<EventSet>(events)};
    valid &= stamp.events() == events;
  }
  return valid;
}

}  // namespace

void EncodeChunk(NodeId node, const Row& edges, std::string& out) {
  const std::span<const NodeId> neighbors = edges.neighbors;
  const auto stamps = edges.stamp_span();
  const bool weighted =
      std::ranges::any_of(edges.weight_span(), [](float weight) { return weight != 1; });
  const bool stamped =
      std::ranges::any_of(stamps, [](EdgeStamp stamp) { return stamp != EdgeStamp(); });
  const bool has_events = std::ranges::any_of(stamps, &EdgeStamp::events);
  out.clear();
  if (stamped) AppendVarint(has_events ? 1 : 0, out);
  AppendVarint(2 * neighbors.size() + (weighted ? 1 : 0), out);
  AppendVarint(Zigzag(int64_t{neighbors[0]} - node), out);
  const size_t header = out.size();
  out.resize(header + 5 * neighbors.size());
  char* end = out.data() + header;
  for (size_t i = 1; i < neighbors.size(); ++i)
    end = PutVarint32(neighbors[i] - neighbors[i - 1] - 1, end);
  out.resize(end - out.data());
  if (weighted)
    out.append(reinterpret_cast<const char*>(edges.weights), edges.weight_span().size_bytes());
  if (stamped) EncodeStamps(stamps, has_events, out);
}

absl::Status DecodeChunk(NodeId node, size_t node_count, std::string_view chunk, DecodedRow& row) {
  ByteReader reader(chunk);
  const uint64_t first = reader.Varint();
  const bool stamped = first < 2;
  const uint64_t header = stamped ? reader.Varint() : first;
  const uint64_t count = header / 2;
  if (count == 0 || count > reader.remaining()) return Damaged("a row has a wrong length");

  const size_t start = row.neighbors.size();
  row.neighbors.resize(start + count);
  uint64_t neighbor = node + static_cast<uint64_t>(Unzigzag(reader.Varint()));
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
  if (stamped || !row.stamps.empty()) row.stamps.resize(start + count);
  if (stamped) valid &= DecodeStamps(reader, first == 1, std::span(row.stamps).subspan(start));
  return valid && reader.finished() ? absl::OkStatus() : Damaged("a row does not decode");
}

}  // namespace snapgraph
