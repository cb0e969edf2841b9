#include "server/imports/import_handlers.h"

#include <memory>
#include <optional>
#include <vector>

#include "base/node_kind.h"
#include "formats/graphs/edge_lists/numbering_check.h"
#include "formats/tables/table_sample.h"
#include "server/api/messages.h"
#include "server/graphs/graph_messages.h"
#include "server/imports/importer.h"
#include "server/imports/parser_thread.h"

namespace snapgraph::handlers {
namespace {

using ImportRequest = v1::ImportGraphRequest;

void Fill(const ImportResult& result, v1::ImportGraphResponse& reply) {
  FillGraph(result.record, *reply.mutable_graph());
  reply.set_rows(result.counts.rows);
  reply.set_repeats(result.counts.repeats);
  reply.set_zero_weights(result.counts.zero_weights);
  reply.set_self_loops(result.counts.self_loops);
  if (result.hidden_of_other_kinds > 0) {
    reply.add_notes(absl::StrFormat(
        "the kinds have changed, and this input lacks %d of the hidden keys; hide those nodes "
        "under their new keys, and erase the old keys, which export lists",
        result.hidden_of_other_kinds));
  }
}

template <class Message>
ImportOptions ConvertTraits(const Message& message) {
  return {.name = message.graph(),
          .directed = message.directed(),
          .kinds = {message.kinds().begin(), message.kinds().end()},
          .scale = message.has_scale() ? std::optional(message.scale()) : std::nullopt};
}

absl::StatusOr<ImportOptions> Convert(const ImportRequest::Header& header) {
  SG_RETURN_IF_ERROR(
      CheckRange<int>("duplicates", header.duplicates(), 0, ImportRequest::Duplicates_MAX));
  ImportOptions options = ConvertTraits(header);
  if (header.duplicates() == ImportRequest::DUPLICATES_SUM) options.duplicates = Duplicates::kSum;
  if (header.replace()) options.if_exists = IfExists::kReplace;
  if (header.force()) options.if_exists = IfExists::kForce;
  options.dry_run = header.dry_run();
  if (header.has_base_revision()) options.base_revision = header.base_revision();
  return options;
}

absl::StatusOr<std::vector<KeyedEdge>> Convert(const ImportRequest::Edges& edges) {
  const int count = edges.sources_size();
  if (edges.targets_size() != count ||
      (!edges.weights().empty() && edges.weights_size() != count)) {
    return InvalidArgument(
        "a batch has %d sources, %d targets and %d weights; send as many of each, or no weights",
        count, edges.targets_size(), edges.weights_size());
  }
  std::vector<KeyedEdge> converted;
  converted.reserve(count);
  for (int i = 0; i < count; ++i) {
    converted.push_back(
        {edges.sources(i), edges.targets(i), edges.weights().empty() ? 1 : edges.weights(i)});
  }
  return converted;
}

absl::StatusOr<GraphFileOptions> ConvertFile(const ImportRequest::Header& header) {
  const ImportRequest::File& file = header.file();
  SG_RETURN_IF_ERROR(CheckRange("the file's options, in bytes,", file.ByteSizeLong(), 0, 8192));
  SG_RETURN_IF_ERROR(CheckRange("skip", file.skip(), 0, 10'000));
  if (header.directed() && file.undirected())
    return InvalidArgument("--directed and --undirected exclude each other");
  if (!header.kinds().empty() && file.no_kinds())
    return InvalidArgument("kinds and no_kinds exclude each other");
  if (!file.decimal().empty() && file.decimal() != "point" && file.decimal() != "comma")
    return InvalidArgument("--decimal is point or comma");
  GraphFileOptions options;
  options.format = file.format();
  if (!file.encoding().empty()) options.encoding = file.encoding();
  options.skip_lines = file.skip();
  if (file.has_separator()) options.separator = SeparatorNamed(file.separator());
  if (file.has_comments()) options.comment_marks = file.comments();
  if (file.has_header()) options.has_header = file.header();
  options.columns = {file.columns().begin(), file.columns().end()};
  options.unweighted = file.unweighted();
  if (!file.decimal().empty())
    options.decimal_mark = file.decimal() == "comma" ? DecimalMark::kComma : DecimalMark::kPoint;
  if (!header.kinds().empty() || file.no_kinds())
    options.kinds.emplace(header.kinds().begin(), header.kinds().end());
  if (header.directed() || file.undirected()) options.directed = header.directed();
  options.keys_from = file.keys_from();
  options.weight_from = file.weight_from();
  return options;
}

// The end of a long name, since a status must fit in the metadata that a client accepts.
std::string ShortName(const std::string& name) {
  constexpr size_t kMost = 500;
  return name.empty()           ? "the file"
         : name.size() <= kMost ? name
                                : "..." + name.substr(name.size() - kMost);
}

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

 private:
  absl::Status Begin(const ImportRequest::Header& header, const Cancellation& cancellation) {
    SG_ASSIGN_OR_RETURN(options_, Convert(header));
    SG_ASSIGN_OR_RETURN(importer_, Importer::Begin(engine_, options_));
    duplicates_stated_ = header.duplicates() != ImportRequest::DUPLICATES_UNSPECIFIED;
    if (!header.has_file()) {
      if (header.check_numbering()) numbering_.emplace();
      return absl::OkStatus();
    }
    SG_ASSIGN_OR_RETURN(GraphFileOptions file, ConvertFile(header));
    parser_.emplace(ShortName(header.file().name()), std::move(file), &engine_.memory(),
                    cancellation);
    return absl::OkStatus();
  }

  absl::Status CheckKinds(const ImportRequest::Edges& batch) const {
    if (options_.kinds.empty() || batch.allow_keys_without_kind()) return absl::OkStatus();
    KindCheck check(/*nodes=*/0);
    for (const std::string& kind : options_.kinds) check.AddKind(kind, /*nodes=*/0);
    for (const auto* keys : {&batch.sources(), &batch.targets(), &batch.nodes(), &batch.hidden()}) {
      for (const std::string& key : *keys) SG_RETURN_IF_ERROR(check(key));
    }
    return absl::OkStatus();
  }

  absl::Status Add(const ImportRequest::Edges& batch) {
    std::vector<KeyedNode> nodes;
    for (const std::string& key : batch.nodes()) nodes.push_back({key, false});
    for (const std::string& key : batch.hidden()) nodes.push_back({key, true});
    SG_RETURN_IF_ERROR(importer_->AddNodes(nodes));
    SG_ASSIGN_OR_RETURN(const std::vector<KeyedEdge> edges, Convert(batch));
    if (numbering_) {
      for (const KeyedEdge& edge : edges)
        numbering_->AddEdge(edge.source, edge.target, edge.weight);
    }
    SG_RETURN_IF_ERROR(importer_->Add(edges));
    return CheckKinds(batch);
  }

  absl::Status ApplyFileTraits(const GraphTraits& traits) {
    const ImportOptions before = options_;
    options_.directed = traits.directed;
    options_.kinds = traits.kinds;
    if (!options_.scale) options_.scale = traits.scale;
    if (traits.sums_repeats && !duplicates_stated_) options_.duplicates = Duplicates::kSumEachWay;
    return options_ == before ? absl::OkStatus() : importer_->Restart(options_);
  }

  absl::Status Parse(std::string_view bytes) {
    return parser_->Feed(bytes, [&](const ParserThread::Batch& batch) {
      if (batch.traits) SG_RETURN_IF_ERROR(ApplyFileTraits(*batch.traits));
      return importer_->AddChecked(batch.nodes, batch.edges);
    });
  }

  absl::Status Commit(const Cancellation& cancellation) {
    if (numbering_) SG_RETURN_IF_ERROR(numbering_->Check());
    if (parser_) {
      SG_RETURN_IF_ERROR(Parse({}));
      const GraphFileReport& report = parser_->report();
      reply_.set_format(report.format);
      reply_.set_layout(report.layout);
      for (const std::string& note : report.notes) reply_.add_notes(Printable(note));
    }
    SG_ASSIGN_OR_RETURN(const ImportResult result, importer_->Commit(cancellation));
    Fill(result, reply_);
    return absl::OkStatus();
  }

  Engine& engine_;
  v1::ImportGraphResponse& reply_;
  ImportOptions options_;
  bool duplicates_stated_ = false;
  std::unique_ptr<Importer> importer_;
  std::optional<NumberingCheck> numbering_;  // For batches; a file's parser has its own.
  std::optional<ParserThread> parser_;
};

}  // namespace

Consumer<ImportRequest> ImportGraph(Engine& engine, v1::ImportGraphResponse& reply) {
  return [call = std::make_shared<ImportCall>(engine, reply)](
             const Cancellation& cancellation,
             const ImportRequest* request) -> absl::StatusOr<Progress> {
    if (request != nullptr) return call->Take(cancellation, *request);
    // gRPC reports a client's last message and its death alike, hence the explicit commit.
    return InvalidArgument(
        "the import ended, or a message did not parse, before its commit; nothing was changed");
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
