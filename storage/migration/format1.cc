#include "storage/migration/format1.h"

#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"
#include "storage/records.pb.h"

namespace snapgraph {
namespace {

records::Graph ReadFormat1Graph(ByteReader& reader) {
  records::Graph graph;
  graph.set_generation(reader.Varint());
  graph.set_receipt_generation(graph.generation());
  graph.set_revision(reader.Varint());
  graph.set_structure_revision(graph.revision());
  graph.set_import_revision(graph.revision());  // So that its columns may have strays.
  graph.set_directed(reader.Varint() != 0);
  graph.set_ids(reader.Varint());
  graph.set_nodes(reader.Varint());
  graph.set_hidden(reader.Varint());
  graph.set_edges(reader.Varint());
  graph.set_weighted_edges(reader.Varint());
  if (const auto scale = reader.Float<double>(); scale != 0) graph.set_scale(scale);
  while (reader.remaining() > 0) {
    records::Graph::Kind& kind = *graph.add_kinds();
    kind.mutable_name()->assign(reader.Text());
    kind.set_nodes(reader.Varint());
  }
  return graph;
}

records::DroppedGraph ReadFormat1Drop(ByteReader& reader) {
  records::DroppedGraph dropped;
  dropped.set_revision(reader.Varint());
  return dropped;
}

void ReadFormat1Model(ByteReader& reader, records::Column& column) {
  records::Model model;
  model.mutable_method()->assign(reader.Text());
  model.set_revision(reader.Varint());
  model.set_dim(reader.Varint());
  model.set_clusters(reader.Varint());
  column.set_time(static_cast<int64_t>(reader.Varint()));
  const uint64_t parameters = reader.Varint();
  const uint64_t metrics = reader.Varint();
  for (uint64_t i = 0; i < parameters && reader.ok(); ++i) {
    records::Model::Parameter& parameter = *model.add_parameters();
    parameter.mutable_name()->assign(reader.Text());
    parameter.mutable_value()->assign(reader.Text());
  }
  for (uint64_t i = 0; i < metrics && reader.ok(); ++i) {
    records::Model::Metric& metric = *model.add_metrics();
    metric.mutable_name()->assign(reader.Text());
    metric.set_value(reader.Float<double>());
  }
  while (reader.remaining() > 0) model.add_state(reader.Float<double>());
  column.set_about(model.SerializeAsString());
}

records::Column ReadFormat1Column(std::string_view key, ByteReader& reader) {
  records::Column column;
  column.set_generation(reader.Varint());
  column.set_id(column.generation());  // Which keeps a model's fingerprint.
  column.set_rows(reader.Varint());
  if (!key.ends_with("/(features)")) {
    ReadFormat1Model(reader, column);
    return column;
  }
  records::Features features;
  features.set_values(reader.Varint());
  features.set_indices(reader.Varint());
  column.set_about(features.SerializeAsString());
  return column;
}

records::Receipt ReadFormat1Receipt(ByteReader& reader) {
  records::Receipt receipt;
  receipt.set_fingerprint(reader.Varint());
  receipt.set_revision(reader.Varint());
  receipt.set_nodes_added(reader.Varint());
  receipt.set_nodes_removed(reader.Varint());
  receipt.set_nodes_changed(reader.Varint());
  receipt.set_edges_added(reader.Varint());
  receipt.set_edges_removed(reader.Varint());
  receipt.set_edges_changed(reader.Varint());
  return receipt;
}

records::Job ReadFormat1Job(ByteReader& reader) {
  records::Job job;
  job.mutable_kind()->assign(reader.Text());
  job.mutable_graph()->assign(reader.Text());
  job.set_revision(reader.Varint());
  job.set_memory(reader.Varint());
  job.set_start_time(static_cast<int64_t>(reader.Varint()));
  if (reader.remaining() == 0) return job;
  records::Job::End& end = *job.mutable_end();
  end.set_code(static_cast<int32_t>(reader.Varint()));
  end.mutable_message()->assign(reader.Text());
  end.mutable_result()->assign(reader.Text());
  end.set_time(static_cast<int64_t>(reader.Varint()));
  return job;
}

records::Signature ReadFormat1Signature(ByteReader& reader) {
  records::Signature signature;
  signature.set_time(static_cast<int64_t>(reader.Varint()));
  signature.set_method(static_cast<int32_t>(reader.Varint()));
  signature.set_sampled_nodes(reader.Varint());
  signature.set_probes(reader.Varint());
  signature.set_steps(reader.Varint());
  signature.set_missed_tolerance(reader.Varint() != 0);
  while (reader.remaining() > 0) {
    signature.add_values(reader.Float<double>());
    signature.add_errors(reader.Float<double>());
  }
  return signature;
}

}  // namespace

std::string ConvertFormat1Value(Family family, std::string_view key, std::string_view value) {
  ByteReader reader(value);
  const auto bytes_of = [&](const auto& record) {
    return reader.finished() ? record.SerializeAsString() : std::string("\xff");
  };
  if (family == Family::kReceipts) return bytes_of(ReadFormat1Receipt(reader));
  if (family == Family::kResults)
    return key.starts_with(kJobPrefix) ? bytes_of(ReadFormat1Job(reader))
                                       : bytes_of(ReadFormat1Signature(reader));
  if (key.starts_with(kGraphPrefix)) return bytes_of(ReadFormat1Graph(reader));
  if (key.starts_with(kDroppedPrefix)) return bytes_of(ReadFormat1Drop(reader));
  if (key.starts_with(kColumnPrefix)) return bytes_of(ReadFormat1Column(key, reader));
  return std::string(value);
}

}  // namespace snapgraph
