#include "server/attributes/attribute_handlers.h"

#include <algorithm>

#include "formats/tables/table_sample.h"
#include "server/api/messages.h"
#include "server/attributes/attribute_import.h"
#include "server/attributes/node_listing.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<AttributeImport::Options> ConvertAttributeHeader(
    const v1::ImportAttributesRequest::Header& header) {
  SG_RETURN_IF_ERROR(CheckRange("the header's size in bytes", header.ByteSizeLong(), 0, 65'536));
  SG_RETURN_IF_ERROR(CheckRange("the length of request_id", header.request_id().size(), 0, 128));
  AttributeImport::Options options{header.graph(), header.kind(), ShortFileName(header.name()),
                                   header.request_id(), header.dry_run()};
  AttributeFileOptions& file = options.file;
  if (!header.encoding().empty()) file.layout.encoding = header.encoding();
  if (header.has_separator()) {
    SG_RETURN_IF_ERROR(CheckRange("the separator's length", header.separator().size(), 1, 16));
    file.layout.separator = SeparatorNamed(header.separator());
  }
  file.layout.skip_lines = header.skip();
  file.layout.names = {header.names().begin(), header.names().end()};
  SG_ASSIGN_OR_RETURN(file.decimal_mark, DecimalMarkNamed(header.decimal()));
  file.tag_separator = header.tag_separator();
  if (header.keep() == "first") file.keep = AttributeFileOptions::Keep::kFirst;
  if (header.keep() == "last") file.keep = AttributeFileOptions::Keep::kLast;
  if (!header.keep().empty() && file.keep == AttributeFileOptions::Keep::kNeither)
    return InvalidArgument("--keep is first or last");
  file.key = header.key();
  file.columns = {header.columns().begin(), header.columns().end()};
  for (const auto& [column, type] : header.types()) {
    SG_RETURN_IF_ERROR(CheckRange<int>("a type", type, 0, v1::FieldType_MAX));
    file.types[column] = static_cast<FieldType>(type);
  }
  return options;
}

void Fill(const AttributeImport::Result& result, v1::ImportAttributesResponse& reply) {
  reply.set_revision(result.revision);
  reply.set_rows(result.rows);
  reply.set_nodes(result.nodes);
  reply.set_nodes_added(result.nodes_added);
  reply.set_key(result.key);
  for (const Field& field : result.fields) FillField(field, *reply.add_fields());
  reply.mutable_notes()->Assign(result.notes.begin(), result.notes.end());
}

}  // namespace

Consumer<v1::ImportAttributesRequest> ImportAttributes(Engine& engine,
                                                       v1::ImportAttributesResponse& reply) {
  return [&engine, &reply, held = std::make_shared<std::optional<AttributeImport>>()](
             const Cancellation& cancellation,
             const v1::ImportAttributesRequest* request) -> absl::StatusOr<Progress> {
    std::optional<AttributeImport>& import = *held;
    if (request != nullptr && !import && request->has_header()) {
      SG_ASSIGN_OR_RETURN(AttributeImport::Options options,
                          ConvertAttributeHeader(request->header()));
      SG_ASSIGN_OR_RETURN(import, AttributeImport::Begin(engine, std::move(options)));
      return Progress::kMore;
    }
    if (request != nullptr && import && request->has_data()) {
      SG_RETURN_IF_ERROR(import->Add(request->data()));
      return Progress::kMore;
    }
    if (request == nullptr || !import || !request->has_commit())
      return InvalidArgument(
          "attributes are a header, then a file's bytes, and then a commit; nothing was changed");
    SG_ASSIGN_OR_RETURN(const AttributeImport::Result result, import->Commit(cancellation));
    Fill(result, reply);
    return Progress::kDone;
  };
}

absl::StatusOr<Producer<v1::ListNodesResponse>> ListNodes(Engine& engine,
                                                          const v1::ListNodesRequest& request) {
  SG_ASSIGN_OR_RETURN(
      NodeListing prepared,
      NodeListing::Prepare(engine.store(), request.graph(), ConvertKeys(request.nodes()),
                           ConvertFilter(request), ConvertKeys(request.fields())));
  SG_RETURN_IF_ERROR(prepared.KeepShard(request.shard(), std::max(request.shards(), 1U)));
  SG_RETURN_IF_ERROR(prepared.KeepMatches(request.search()));
  if (request.has_top()) SG_RETURN_IF_ERROR(prepared.KeepTop(request.top()));
  return [listing = std::move(prepared)](
             const Cancellation& cancellation,
             v1::ListNodesResponse& reply) mutable -> absl::StatusOr<Progress> {
    size_t bytes = 0;
    const auto add = [&](const NodeAttributes& node) {
      return (bytes += FillNode(node, *reply.add_nodes())) < kMessageBytes;
    };
    reply.set_revision(listing.revision());
    SG_ASSIGN_OR_RETURN(const bool more, listing.Step(add, cancellation));
    return more ? Progress::kMore : Progress::kDone;
  };
}

}  // namespace snapgraph::handlers
