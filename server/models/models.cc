#include "server/models/models.h"

#include <algorithm>
#include <cstring>

#include "base/newer_than_model.h"
#include "base/reason.h"
#include "base/text.h"
#include "graph/node.h"
#include "server/features/features.h"
#include "server/graphs/validation.h"
#include "storage/kv/bytes.h"
#include "storage/records.pb.h"

namespace snapgraph {
namespace {

absl::Status NoSuchModel(std::string_view graph, std::string_view name) {
  return WithReason(kNoSuchModel,
                    Error(absl::StatusCode::kNotFound,
                          "graph %s has no model named %s; list its models, or train it first",
                          Quoted(graph), Quoted(name)));
}

}  // namespace

std::string ModelInfo::Encode() const {
  records::Model record;
  record.set_method(method);
  record.set_revision(revision);
  record.set_dim(dim);
  record.set_clusters(clusters);
  record.set_index_places(index_places);
  record.set_vectors_id(vectors_id);
  for (const auto& [key, value] : parameters) {
    records::Model::Parameter& parameter = *record.add_parameters();
    parameter.set_name(key);
    parameter.set_value(value);
  }
  for (const auto& [key, value] : metrics) {
    records::Model::Metric& metric = *record.add_metrics();
    metric.set_name(key);
    metric.set_value(value);
  }
  record.mutable_state()->Add(state.begin(), state.end());
  return record.SerializeAsString();
}

absl::StatusOr<ModelInfo> ModelInfo::Of(const NodeColumn& column) {
  records::Model record;
  if (!ParseRecord(column.about, record)) return Damaged("a model's record does not decode");
  ModelInfo info{.method = record.method(),
                 .revision = record.revision(),
                 .dim = record.dim(),
                 .clusters = record.clusters(),
                 .state = {record.state().begin(), record.state().end()},
                 .index_places = record.index_places(),
                 .vectors_id = record.vectors_id(),
                 .time = column.time,
                 .name = column.name,
                 .nodes = column.rows,
                 .id = column.id};
  if (info.vectors_id == 0) info.vectors_id = SplitMix64(column.time) + 2 * column.id;
  for (const auto& parameter : record.parameters())
    info.parameters[parameter.name()] = parameter.value();
  for (const auto& metric : record.metrics()) info.metrics[metric.name()] = metric.value();
  return info;
}

absl::StatusOr<ModelView> ModelView::Pin(const Store& store, std::string_view graph,
                                         std::string_view name) {
  SG_RETURN_IF_ERROR(ValidateName("model", name));
  SG_ASSIGN_OR_RETURN(ColumnView view, store.columns().Pin(graph, name));
  if (!view.column) return NoSuchModel(graph, name);
  SG_ASSIGN_OR_RETURN(ModelInfo info, ModelInfo::Of(*view.column));
  return ModelView(std::move(view), std::move(info));
}

absl::Status ModelView::Decode(std::string_view bytes, std::vector<float>& row) const {
  row.resize(info_.row_floats());
  const size_t size = row.size() * sizeof(float);
  if (info_.index_places > 0 ? bytes.size() <= size || bytes.size() % sizeof(uint32_t) != 0
                             : bytes.size() != size)
    return Damaged("a model's vector has a wrong length");
  std::memcpy(row.data(), bytes.data(), size);
  return absl::OkStatus();
}

absl::Status ModelView::Get(std::span<const std::string_view> keys,
                            absl::FunctionRef<void(size_t, std::span<const float>)> visit) const {
  std::vector<float> row;
  return view_.Get(keys, [&](size_t i, std::string_view bytes) {
    SG_RETURN_IF_ERROR(Decode(bytes, row));
    visit(i, row);
    return absl::OkStatus();
  });
}

absl::Status ModelView::Scan(
    absl::FunctionRef<absl::Status(std::string_view, std::span<const float>)> visit) const {
  return ScanWithIndex([&](std::string_view key, std::span<const float> row,
                           std::span<const uint32_t>) { return visit(key, row); });
}

absl::Status ModelView::CheckHasVectors() const {
  if (!info_.is_partition()) return absl::OkStatus();
  return InvalidArgument("the model %s has communities and no vectors; list its clusters",
                         Quoted(info_.name));
}

absl::Status ModelView::ScanWithIndex(IndexVisitor visit) const {
  std::vector<float> row;
  std::vector<uint32_t> rest;
  uint64_t rows = 0;
  SG_RETURN_IF_ERROR(view_.Scan([&](std::string_view key, std::string_view bytes) {
    SG_RETURN_IF_ERROR(Decode(bytes, row));
    ++rows;
    bytes.remove_prefix(row.size() * sizeof(float));
    rest.resize(bytes.size() / sizeof(uint32_t));
    std::ranges::copy(bytes, reinterpret_cast<char*>(rest.data()));
    return visit(key, row, rest);
  }));
  // Only a later revision can have removed rows.
  if (rows < info_.nodes && snapshot()->record.structure_revision == info_.revision)
    return Damaged("a model's vectors are missing");
  return absl::OkStatus();
}

absl::Status ModelView::CheckColumn(const ColumnView& view) {
  const auto ignore = [](std::string_view /*key*/, auto /*row*/) { return absl::OkStatus(); };
  if (view.column->name == kFeatureColumn) return view.Scan(ignore);
  SG_ASSIGN_OR_RETURN(ModelInfo info, ModelInfo::Of(*view.column));
  return ModelView(view, std::move(info)).Scan(ignore);
}

absl::Status ModelView::NewerThanModel(std::string_view key) const {
  return NewerThanModelError(
      "the node " + Quoted(key),
      absl::StrFormat("the model %s, which is of revision %d", Quoted(info_.name), info_.revision));
}

absl::StatusOr<std::vector<ModelInfo>> ListModels(const Store& store, std::string_view graph) {
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  std::vector<ModelInfo> models;
  for (const auto& column : snapshot->revision->columns) {
    if (column->name == kFeatureColumn) continue;
    SG_ASSIGN_OR_RETURN(models.emplace_back(), ModelInfo::Of(*column));
  }
  return models;
}

absl::StatusOr<ModelInfo> DropModel(Store& store, std::string_view graph, std::string_view name) {
  SG_RETURN_IF_ERROR(ValidateName("model", name));
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const NodeColumn> column,
                      store.columns().Drop(graph, name));
  if (!column) return NoSuchModel(graph, name);
  return ModelInfo::Of(*column);
}

}  // namespace snapgraph
