#include "server/imports/import_handlers.h"

#include <memory>
#include <optional>
#include <vector>

#include "base/node_kind.h"
#include "base/reason.h"
#include "base/text.h"
#include "formats/graphs/edge_lists/numbering_check.h"
#include "proto/attributes.h"
#include "server/api/messages.h"
#include "server/graphs/graph_messages.h"
#include "server/imports/import_messages.h"
#include "server/imports/importer.h"
#include "server/imports/parser_thread.h"

namespace snapgraph::handlers {
namespace {

class ImportCall {
 public:
  ImportCall(Engine& engine, v1::ImportGraphResponse& reply) : engine_(engine), reply_(reply) {}

  absl::StatusOr<Progress> Take(const Cancellation& cancellation, const ImportRequest& request) {
    if (!importer_ && request.has_header()) {
      SG_RETURN_IF_ERROR(Begin(request.header(), cancellation));
    } else if (importer_ && !parser_ && request.has_edges()) {
      SG_RETURN_IF_ERROR(Add(request.edges()));
    } else if (parser_ && request.has_data()) {
      if (!request.data().empty()) SG_RETURN_IF_ERROR(Parse(request.data()));
    } else if (parser_ && request.has_next_file()) {
      SG_RETURN_IF_ERROR(EndFile());
      file_options_.may_be_empty = true;
      BeginFile(request.next_file(), cancellation);
    } else if (importer_ && request.has_commit()) {
      SG_RETURN_IF_ERROR(Commit(cancellation));
      return Progress::kDone;
    } else {
      return InvalidArgument(
          "an import is one header; then batches of edges, or data if the header has a file; and "
          "then a commit");
    }
    return Progress::kMore;
  }

  // The other work that holds the memory may be this import's own, and then no retry helps.
  absl::Status CheckFitsAlone(const ImportRequest& request) const {
    constexpr uint64_t kUsualPartBytes = uint64_t{4} << 20;
    if (!importer_) return absl::OkStatus();
    const uint64_t work = (parser_ ? parser_->memory_asked() : 0) + importer_->memory_asked();
    SG_RETURN_IF_ERROR(engine_.memory().CheckFits(work + kUsualPartBytes));
    // A request is counted with its bytes and a handler's view of it.
    if (engine_.memory().CheckFits(work + 3 * request.SpaceUsedLong()).ok())
      return absl::OkStatus();
    return absl::ResourceExhaustedError(
        "the import and this message do not fit in memory together; send smaller messages, or "
        "raise the server's --memory-mb");
  }

 private:
  absl::Status Begin(const ImportRequest::Header& header, const Cancellation& cancellation) {
    SG_ASSIGN_OR_RETURN(options_, ConvertHeader(header));
    SG_ASSIGN_OR_RETURN(importer_, Importer::Begin(engine_, options_));
    SG_RETURN_IF_ERROR(
        importer_->DeclareEventTypes(options_, ConvertEventTypes(header.event_types())));
    duplicates_stated_ = header.duplicates() != ImportRequest::DUPLICATES_UNSPECIFIED;
    if (!header.has_file()) {
      if (header.check_numbering()) numbering_.emplace();
      return absl::OkStatus();
    }
    SG_ASSIGN_OR_RETURN(file_options_, ConvertFile(header));
    BeginFile(header.file().name(), cancellation);
    return absl::OkStatus();
  }

  void BeginFile(const std::string& name, const Cancellation& cancellation) {
    file_name_ = ShortFileName(name);
    file_options_.event_types = importer_->event_types();
    parser_.emplace(file_name_, file_options_, &engine_.memory(), cancellation);
  }

  absl::Status EndFile() {
    SG_RETURN_IF_ERROR(Parse({}));
    const GraphFileReport& report = parser_->report();
    importer_->event_types() = report.event_types;
    if (file_options_.dates.empty()) file_options_.dates = report.dates;
    FillReport(report, reply_);
    return absl::OkStatus();
  }

  absl::Status CheckKinds(const ImportRequest::Edges& batch) const {
    if (options_.kinds.empty() || batch.allow_keys_without_kind()) return absl::OkStatus();
    KindCheck check(/*nodes=*/0);
    for (const std::string& kind : options_.kinds) check.AddKind(kind, /*nodes=*/0);
    for (const auto* keys : {&batch.sources(), &batch.targets(), &batch.nodes(), &batch.hidden()}) {
      for (const std::string& key : *keys) SG_RETURN_IF_ERROR(check(key));
    }
    for (const v1::NodeAttributes& node : batch.attributes())
      SG_RETURN_IF_ERROR(check(node.node()));
    return absl::OkStatus();
  }

  absl::Status Add(const ImportRequest::Edges& batch) {
    std::vector<KeyedNode> nodes;
    for (const std::string& key : batch.nodes()) nodes.push_back({key, false});
    for (const std::string& key : batch.hidden()) nodes.push_back({key, true});
    SG_RETURN_IF_ERROR(importer_->AddNodes(nodes));
    for (const v1::Field& field : batch.empty_fields())
      SG_RETURN_IF_ERROR(importer_->AddField(ToField(field)));
    for (const v1::NodeAttributes& node : batch.attributes())
      SG_RETURN_IF_ERROR(importer_->AddAttributes({node.node(), ToAttributes(node.fields())}));
    if (!batch.source_numbers().empty() || !batch.target_numbers().empty()) {
      SG_RETURN_IF_ERROR(
          ConvertNumberedEdges(batch, options_, [&](auto edges) { return AddEdges(edges); }));
      return CheckKinds(batch);
    }
    SG_ASSIGN_OR_RETURN(const std::vector<KeyedEdge> edges,
                        ConvertEdges(batch, options_.timed, importer_->event_types()));
    SG_RETURN_IF_ERROR(AddEdges(edges));
    return CheckKinds(batch);
  }

  absl::Status AddEdges(std::span<const KeyedEdge> edges) {
    if (numbering_) {
      for (const KeyedEdge& edge : edges)
        numbering_->AddEdge(edge.source, edge.target, edge.weight);
    }
    return importer_->Add(edges);
  }

  absl::Status ApplyFileTraits(const GraphTraits& traits) {
    const ImportOptions before = options_;
    options_.timed = traits.timed;
    options_.directed = traits.directed;
    options_.kinds = traits.kinds;
    if (!options_.scale) options_.scale = traits.scale;
    if (traits.sums_repeats && !duplicates_stated_) options_.duplicates = Duplicates::kSumEachWay;
    const bool is_first = !std::exchange(has_traits_, true);
    if (options_ == before) return absl::OkStatus();
    if (is_first) return importer_->Restart(options_);
    return InvalidArgument(
        "%s: it differs from the earlier files in its kinds, its direction or in having times; "
        "give "
        "all the same columns, or state these with --kinds, --directed and --time",
        Printable(file_name_));
  }

  absl::Status Parse(std::string_view bytes) {
    return parser_->Feed(bytes, [&](const ParserThread::Batch& batch) {
      if (file_options_.may_be_empty && batch.nodes.empty() && batch.edges.empty() &&
          batch.attributes.empty())
        return absl::OkStatus();
      if (batch.traits) {
        SG_RETURN_IF_ERROR(ApplyFileTraits(*batch.traits));
        for (const Field& field : batch.traits->empty_fields)
          SG_RETURN_IF_ERROR(importer_->AddField(field));
      }
      for (const NodeAttributes& node : batch.attributes)
        SG_RETURN_IF_ERROR(importer_->AddAttributes(node));
      return importer_->AddChecked(batch.nodes, batch.edges);
    });
  }

  absl::Status Commit(const Cancellation& cancellation) {
    if (numbering_) SG_RETURN_IF_ERROR(numbering_->Check());
    if (parser_) SG_RETURN_IF_ERROR(EndFile());
    if (parser_ && !has_traits_) return InvalidArgument("no file has a row that could be read");
    SG_ASSIGN_OR_RETURN(const ImportResult result, importer_->Commit(cancellation));
    FillImport(result, reply_);
    return absl::OkStatus();
  }

  Engine& engine_;
  v1::ImportGraphResponse& reply_;
  ImportOptions options_;
  bool duplicates_stated_ = false;
  GraphFileOptions file_options_;
  std::string file_name_;
  bool has_traits_ = false;  // Whether a file has given them.
  std::unique_ptr<Importer> importer_;
  std::optional<NumberingCheck> numbering_;  // For batches; a file's parser has its own.
  std::optional<ParserThread> parser_;
};

}  // namespace

Consumer<ImportRequest> ImportGraph(Engine& engine, v1::ImportGraphResponse& reply) {
  return [call = std::make_shared<ImportCall>(engine, reply)](
             const Cancellation& cancellation,
             const ImportRequest* request) -> absl::StatusOr<Progress> {
    // gRPC reports a client's last message and its death alike, hence the explicit commit.
    if (request == nullptr) {
      return InvalidArgument(
          "the import ended, or a message did not parse, before its commit; nothing was changed");
    }
    absl::StatusOr<Progress> progress = call->Take(cancellation, *request);
    if (absl::IsUnavailable(progress.status()) && ReasonOf(progress.status()) != kUnconfirmed)
      SG_RETURN_IF_ERROR(call->CheckFitsAlone(*request));
    return progress;
  };
}

Work CreateGraph(Engine& engine, const v1::CreateGraphRequest& request, v1::Graph& reply) {
  return [&engine, &request, &reply](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const auto importer, Importer::Begin(engine, ConvertTraits(request)));
    SG_ASSIGN_OR_RETURN(const ImportResult result, importer->Commit(cancellation));
    FillGraph(result.record, reply);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::handlers
