#include "storage/graph_record.h"

#include "base/text.h"
#include "storage/kv/bytes.h"
#include "storage/records.pb.h"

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

uint64_t OverheadBytes(const GraphRecord& record) {
  uint64_t bytes = uint64_t{24} << 10;
  // A list of the graphs copies each record.
  for (const GraphRecord::Kind& kind : record.kinds)
    bytes += 2 * (sizeof kind + kind.name.size() + 16);
  return bytes;
}

absl::Status CheckRoomForNode(const GraphRecord& record) {
  if (record.nodes < kMaxNodes) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted, "a graph can have at most %d nodes",
               kMaxNodes);
}

records::Graph ToMessage(const GraphRecord& record) {
  records::Graph message;
  message.set_generation(record.generation);
  message.set_receipt_generation(record.receipt_generation);
  message.set_position(record.position);
  message.set_revision(record.revision);
  message.set_structure_revision(record.structure_revision);
  message.set_import_revision(record.import_revision);
  message.set_first_revision(record.first_revision);
  message.set_receipt_day(record.receipt_day);
  message.set_directed(record.directed);
  message.set_ids(record.ids);
  message.set_nodes(record.nodes);
  message.set_hidden(record.hidden);
  message.set_edges(record.edges);
  message.set_weighted_edges(record.weighted_edges);
  for (const auto& [name, nodes] : record.kinds) {
    records::Graph::Kind& kind = *message.add_kinds();
    kind.set_name(name);
    kind.set_nodes(nodes);
  }
  if (record.scale) message.set_scale(*record.scale);
  return message;
}

GraphRecord FromMessage(std::string_view name, const records::Graph& message) {
  GraphRecord record{.name = std::string(name),
                     .generation = message.generation(),
                     .receipt_generation = message.receipt_generation(),
                     .position = message.position(),
                     .revision = message.revision(),
                     .structure_revision = message.structure_revision(),
                     .import_revision = message.import_revision(),
                     .first_revision = message.first_revision(),
                     .receipt_day = message.receipt_day(),
                     .directed = message.directed(),
                     .ids = message.ids(),
                     .nodes = message.nodes(),
                     .hidden = message.hidden(),
                     .edges = message.edges(),
                     .weighted_edges = message.weighted_edges()};
  for (const auto& kind : message.kinds()) record.kinds.push_back({kind.name(), kind.nodes()});
  if (message.has_scale()) record.scale = message.scale();
  return record;
}

std::string EncodeRecord(const GraphRecord& record) {
  return ToMessage(record).SerializeAsString();
}

absl::StatusOr<GraphRecord> DecodeRecord(std::string_view name, std::string_view bytes) {
  records::Graph message;
  if (!ParseRecord(bytes, message)) return Damaged("a catalog entry does not decode");
  if (HasUnknownFields(message)) return WrittenByNewerVersion("graph " + Quoted(name));
  return FromMessage(name, message);
}

}  // namespace snapgraph
