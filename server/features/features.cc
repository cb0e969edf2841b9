#include "server/features/features.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/node_key.h"
#include "base/text.h"
#include "server/graphs/node_lookup.h"
#include "storage/kv/bytes.h"
#include "storage/records.pb.h"

namespace snapgraph {

absl::StatusOr<FeatureImport> FeatureImport::Begin(Engine& engine, std::string_view graph) {
  SG_ASSIGN_OR_RETURN(NodeColumns::Begun begun, engine.store().columns().Begin(graph));
  SG_RETURN_IF_ERROR(begun.writer->CheckRoom(kFeatureColumn));
  return FeatureImport(engine, std::move(begun));
}

absl::StatusOr<std::string> FeatureImport::Encode(const NodeRow& row) {
  if (!row.indices.empty() && row.indices.size() != row.values.size())
    return InvalidArgument("it has %d indices and %d values; send as many of each",
                           row.indices.size(), row.values.size());
  std::vector<std::pair<uint32_t, float>> pairs;
  pairs.reserve(row.values.size());
  for (uint32_t i = 0; i < row.values.size(); ++i)
    pairs.emplace_back(row.indices.empty() ? i : row.indices[i], row.values[i]);
  std::ranges::sort(pairs, {}, &std::pair<uint32_t, float>::first);
  std::string bytes;
  for (size_t i = 0; i < pairs.size(); ++i) {
    const auto [index, value] = pairs[i];
    if (i > 0 && index == pairs[i - 1].first)
      return InvalidArgument("it has feature %d twice; keep one", index);
    if (!std::isfinite(value))
      return InvalidArgument("its feature %d is %g; put a finite number there", index, value);
    if (value == 0) continue;
    AppendVarint(index, bytes);
    AppendFloat(value, bytes);
    indices_.insert(index);
    ++result_.counts.values;
  }
  return bytes;
}

absl::Status FeatureImport::Add(std::span<const NodeRow> rows) {
  std::vector<std::string_view> keys;
  for (const NodeRow& row : rows) SG_RETURN_IF_ERROR(ValidateKey(keys.emplace_back(row.key)));
  SG_ASSIGN_OR_RETURN(const auto ids, Reader(*begun_.snapshot).FindAll(keys));
  const size_t indices_before = indices_.size();
  uint64_t bytes = 128;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!ids[i]) {
      if (result_.unknown++ == 0) result_.first_unknown = keys[i];
      continue;
    }
    if (seen_[*ids[i]]) {
      return InvalidArgument(
          "the node %s has two rows of features; give it one, which begins with its key and not "
          "with a label",
          Quoted(keys[i]));
    }
    seen_[*ids[i]] = true;
    absl::StatusOr<std::string> row = Encode(rows[i]);
    if (!row.ok())
      return InvalidArgument("the node %s: %s", Quoted(keys[i]), row.status().message());
    bytes += 160 + keys[i].size() + row->capacity();
    keys_.emplace_back(keys[i]);
    rows_.push_back(*std::move(row));
  }
  bytes += 16 * (indices_.size() - indices_before);
  SG_RETURN_IF_ERROR(engine_->work_memory().CheckFits(bytes_ += bytes));
  SG_ASSIGN_OR_RETURN(leases_.emplace_back(),
                      engine_->work_memory().Take(bytes, IfBusy::kFail, Cancellation()));
  return absl::OkStatus();
}

absl::StatusOr<FeatureImport::Result> FeatureImport::Commit(const Cancellation& cancellation) {
  const GraphRecord& graph = begun_.snapshot->record;
  // Then the keys are wrong, and any that match do so by chance.
  if (result_.unknown > 9 * keys_.size() && graph.nodes > 10 * keys_.size())
    return NoSuchNode(graph, result_.first_unknown);
  if (result_.counts.values == 0)
    return InvalidArgument("no node has a feature that is not 0, so nothing was changed");
  result_.counts.indices = indices_.size();
  result_.nodes = keys_.size();
  result_.nodes_without = graph.nodes - keys_.size();
  records::Features about;
  about.set_values(result_.counts.values);
  about.set_indices(result_.counts.indices);
  const auto encode = [&](size_t i, std::string& out) { out += rows_[i]; };
  SG_RETURN_IF_ERROR(
      begun_.writer->Publish(kFeatureColumn, about.SerializeAsString(), keys_, encode, cancellation)
          .status());
  return result_;
}

absl::StatusOr<FeatureView> FeatureView::Pin(const Store& store, std::string_view graph) {
  FeatureView features;
  SG_ASSIGN_OR_RETURN(features.view_, store.columns().Pin(graph, kFeatureColumn));
  if (!features.view_.column) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "DMoN learns from the nodes' features, and graph %s has none; import them first",
                 Quoted(graph));
  }
  records::Features about;
  if (!ParseRecord(features.view_.column->about, about))
    return Damaged("the features' record does not decode");
  features.counts_ = {about.values(), about.indices()};
  return features;
}

absl::StatusOr<std::vector<Feature>> FeatureView::Read(std::span<const std::string> keys,
                                                       const Cancellation& cancellation) const {
  std::vector<Feature> features;
  features.reserve(counts_.values);
  const auto decode = [&](size_t node, std::string_view row) {
    ByteReader reader(row);
    while (reader.remaining() > 0)
      features.push_back({static_cast<NodeId>(node), static_cast<uint32_t>(reader.Varint()),
                          reader.Float<float>()});
    return reader.ok() ? cancellation.Check() : Damaged("a node's features do not decode");
  };
  SG_RETURN_IF_ERROR(view_.Get(std::vector<std::string_view>(keys.begin(), keys.end()), decode));
  return features;
}

absl::StatusOr<bool> DropFeatures(Store& store, std::string_view graph) {
  SG_ASSIGN_OR_RETURN(const auto dropped, store.columns().Drop(graph, kFeatureColumn));
  return dropped != nullptr;
}

}  // namespace snapgraph
