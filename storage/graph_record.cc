#include "storage/graph_record.h"

#include "storage/kv/bytes.h"

namespace snapgraph {

KindId GraphRecord::KindOfKey(std::string_view key) const {
  if (kinds.empty()) return 0;
  const size_t colon = key.find(':');
  return colon == std::string_view::npos ? 0 : KindNamed(key.substr(0, colon));
}

KindId GraphRecord::KindNamed(std::string_view kind) const {
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i].name == kind) return static_cast<KindId>(i + 1);
  }
  return 0;
}

absl::Status CheckRoomForNode(const GraphRecord& record) {
  if (record.nodes < kMaxNodes) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted, "a graph can have at most %d nodes",
               kMaxNodes);
}

std::string EncodeRecord(const GraphRecord& record) {
  std::string out;
  for (const uint64_t number :
       {record.generation, record.revision, uint64_t{record.directed}, record.ids, record.nodes,
        record.hidden, record.edges, record.weighted_edges}) {
    AppendVarint(number, out);
  }
  AppendFloat(record.scale.value_or(0), out);
  for (const GraphRecord::Kind& kind : record.kinds) {
    AppendText(kind.name, out);
    AppendVarint(kind.nodes, out);
  }
  return out;
}

absl::StatusOr<GraphRecord> DecodeRecord(std::string_view name, std::string_view bytes) {
  ByteReader reader(bytes);
  GraphRecord record;
  record.name = name;
  record.generation = reader.Varint();
  record.revision = reader.Varint();
  record.directed = reader.Varint() != 0;
  for (uint64_t* count :
       {&record.ids, &record.nodes, &record.hidden, &record.edges, &record.weighted_edges}) {
    *count = reader.Varint();
  }
  if (const auto scale = reader.Float<double>(); scale != 0) record.scale = scale;
  while (reader.remaining() > 0) {
    record.kinds.push_back({std::string(reader.Text()), reader.Varint()});
  }
  if (!reader.ok()) return Damaged("a catalog entry does not decode");
  return record;
}

}  // namespace snapgraph
