#include "server/imports/importer.h"

#include <limits>
#include <utility>

#include "algorithms/embedding/snap_embed.h"
#include "base/log.h"
#include "base/node_key.h"
#include "server/graphs/validation.h"

namespace snapgraph {
namespace {

absl::Status ValidateEdge(const KeyedEdge& edge) {
  SG_RETURN_IF_ERROR(ValidateKey(edge.source));
  SG_RETURN_IF_ERROR(ValidateKey(edge.target));
  return ValidateWeight(edge.weight);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Importer>> Importer::Begin(Engine& engine,
                                                          const ImportOptions& options) {
  std::unique_ptr<Importer> importer(new Importer(engine));
  SG_RETURN_IF_ERROR(importer->Restart(options));
  return importer;
}

absl::Status Importer::Restart(ImportOptions options) {
  SG_RETURN_IF_ERROR(ValidateName("graph", options.name));
  SG_RETURN_IF_ERROR(CheckRange("the number of kinds", options.kinds.size(), 0,
                                std::numeric_limits<KindId>::max()));
  for (const std::string& kind : options.kinds) SG_RETURN_IF_ERROR(ValidateName("kind", kind));
  if (options.scale) SG_RETURN_IF_ERROR(ValidateScale(*options.scale));
  timed_ = options.timed;
  if (import_) options.base_revision = import_->base_revision();
  SG_ASSIGN_OR_RETURN(import_, engine_.store().BeginImport(std::move(options)));
  return absl::OkStatus();
}

absl::Status Importer::DeclareEventTypes(const ImportOptions& options,
                                         std::span<const EventType> declared) {
  if (!declared.empty() || options.if_exists == IfExists::kFail)
    return event_types_.Declare(declared);
  const auto old = engine_.store().Pin(options.name);
  if (old.ok() && (*old)->record.event_types.is_declared) event_types_ = (*old)->record.event_types;
  return absl::OkStatus();
}

absl::Status Importer::Add(std::span<const KeyedEdge> edges) {
  for (const KeyedEdge& edge : edges) {
    ++rows_;
    if (const absl::Status status = ValidateEdge(edge); !status.ok()) {
      return InvalidArgument("edge %d: %s", rows_, status.message());
    }
  }
  return import_->Add(edges);
}

absl::Status Importer::AddNodes(std::span<const KeyedNode> nodes) {
  for (const KeyedNode& node : nodes) SG_RETURN_IF_ERROR(ValidateKey(node.key));
  return import_->AddNodes(nodes);
}

absl::Status Importer::AddAttributes(NodeAttributes node) {
  SG_RETURN_IF_ERROR(ValidateKey(node.key));
  SG_RETURN_IF_ERROR(ValidateAttributes(node.attributes));
  return import_->AddAttributes(std::move(node));
}

absl::Status Importer::AddField(const Field& field) {
  SG_RETURN_IF_ERROR(ValidateFieldName(field.name));
  if (field.type == FieldType::kNone || field.type > FieldType::kText)
    return InvalidArgument("field %s needs a type", field.name);
  return import_->AddField(field);
}

absl::Status Importer::AddChecked(std::span<const KeyedNode> nodes,
                                  std::span<const KeyedEdge> edges) {
  if (!nodes.empty()) SG_RETURN_IF_ERROR(import_->AddNodes(nodes));
  return import_->Add(edges);
}

absl::StatusOr<ImportResult> Importer::Commit(const Cancellation& cancellation) {
  if (timed_) import_->SetEventTypes(event_types_);
  SG_ASSIGN_OR_RETURN(ImportResult result, import_->Commit(cancellation));
  if (result.record.revision == 0) return result;  // A dry run.
  Log(Severity::kInfo, "imported",
      {{"graph", result.record.name},
       {"revision", std::to_string(result.record.revision)},
       {"nodes", std::to_string(result.record.nodes)},
       {"edges", std::to_string(result.record.edges)}});
  return result;
}

}  // namespace snapgraph
