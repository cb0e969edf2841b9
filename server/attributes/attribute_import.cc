#include "server/attributes/attribute_import.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "base/node_key.h"
#include "base/node_kind.h"
#include "base/text.h"
#include "server/graphs/catalog.h"
#include "server/graphs/node_lookup.h"

namespace snapgraph {
namespace {

constexpr std::string_view kNoKind = "none";

absl::Status CheckKeyOfFile(std::string_view key, const GraphRecord& graph,
                            const KindCheck& check) {
  SG_RETURN_IF_ERROR(ValidateKey(key));
  if (check.HasKind(key) || check(key).ok()) return check(key);
  return InvalidArgument(
      "the key %s has none of the graph's kinds; say what the file describes, as with --kind %s",
      Quoted(key), graph.kinds[std::max<KindId>(graph.item_kind(), 1) - 1].name);
}

// New tags change the ranking, and not all say something of taste.
std::string NoteOnScoredFields(const GraphRecord& graph, std::span<const Field> loaded) {
  std::string names;
  for (const Field& field : loaded) {
    if (field.type == FieldType::kTags && !graph.FindField(field.name))
      names += (names.empty() ? "" : ", ") + field.name;
  }
  if (names.empty() || !graph.timed || !graph.settings.scored_fields.empty()) return "";
  return "these fields now count in the score: " + names +
         "; to choose others, use configure --scored-fields";
}

}  // namespace

class AttributeImport::Source final : public ByteSource {
 public:
  Source(AttributeImport& import, const Cancellation& cancellation)
      : import_(import), cancellation_(cancellation) {}

  absl::StatusOr<std::string_view> Read() override {
    SG_RETURN_IF_ERROR(Check());
    return next_ < import_.pieces_.size() ? import_.pieces_[next_++] : std::string_view();
  }

  absl::Status Check() const override { return cancellation_.Check(); }

  absl::Status Reserve(uint64_t bytes) override {
    import_.refusal_.Update(import_.memory_.GrowBy(bytes));
    return import_.refusal_;
  }

 private:
  AttributeImport& import_;
  const Cancellation& cancellation_;
  size_t next_ = 0;
};

absl::StatusOr<AttributeImport> AttributeImport::Begin(Engine& engine, Options options) {
  SG_ASSIGN_OR_RETURN(const GraphRecord graph, GetGraphRecord(engine.store(), options.graph));
  if (!options.kind.empty() && options.kind != kNoKind && graph.KindNamed(options.kind) == 0) {
    return InvalidArgument(
        "graph %s has no kind %s; use one that its info lists, or declare it with configure "
        "--add-kind",
        Quoted(graph.name), Quoted(options.kind));
  }
  return AttributeImport(engine, std::move(options));
}

absl::Status AttributeImport::Add(std::string_view bytes) {
  constexpr size_t kPieceBytes = size_t{1} << 16;  // The reader holds one piece at a time, decoded.
  for (size_t first = 0; first < bytes.size(); first += kPieceBytes) {
    const std::string_view piece = bytes.substr(first, kPieceBytes);
    SG_RETURN_IF_ERROR(memory_.GrowBy(piece.size() + 2 * sizeof(std::string)));
    pieces_.emplace_back(piece);
  }
  return absl::OkStatus();
}

std::string AttributeImport::KeyOf(const GraphRecord& graph, std::string key) const {
  const bool stays = options_.kind.empty() || options_.kind == kNoKind || graph.KindOfKey(key) != 0;
  return stays ? std::move(key) : options_.kind + ":" + key;
}

absl::Status AttributeImport::Apply(const AttributeFile& file, const GraphRecord& graph,
                                    const Cancellation& cancellation, Result& result) {
  constexpr size_t kBatchNodes = 5000;
  constexpr size_t kBatchBytes = size_t{1} << 20;
  std::deque<std::string> keys;
  Batch batch;
  size_t bytes = 0;
  size_t batches = 0;
  const auto flush = [&]() -> absl::Status {
    SG_RETURN_IF_ERROR(cancellation.Check());
    if (batch.mutations.empty()) return absl::OkStatus();
    const std::string request_id = absl::StrCat(options_.request_id, "\n", ++batches);
    if (!options_.request_id.empty()) batch.request_id = request_id;
    SG_ASSIGN_OR_RETURN(const Receipt receipt,
                        store_->Write(graph.name, std::array{&std::as_const(batch)})[0]);
    result.revision = receipt.revision;
    result.nodes_added += receipt.nodes_added;
    batch.mutations.clear();
    keys.clear();
    bytes = 0;
    return absl::OkStatus();
  };
  const auto add = [&](Mutation::Type type, Attributes attributes) {
    if (attributes.empty()) return;
    bytes += keys.back().size() + SizeOf(attributes);
    batch.mutations.push_back(
        {.type = type,
         .node = keys.back(),
         .attributes = std::make_shared<const Attributes>(std::move(attributes))});
  };
  SG_RETURN_IF_ERROR(file.ForEach([&](AttributeFile::Row row) {
    keys.push_back(KeyOf(graph, std::move(row.key)));
    add(Mutation::Type::kSetAttributes, std::move(row.set));
    add(Mutation::Type::kAddTags, std::move(row.added));
    return keys.size() < kBatchNodes && bytes < kBatchBytes ? absl::OkStatus() : flush();
  }));
  return flush();
}

absl::StatusOr<uint64_t> AttributeImport::CountNewNodes(const AttributeFile& file,
                                                        const GraphRecord& graph) const {
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const Snapshot> snapshot, store_->Pin(graph.name));
  absl::flat_hash_set<uint64_t> hashes;
  SG_RETURN_IF_ERROR(file.ForEach([&](AttributeFile::Row row) -> absl::Status {
    const std::string key = KeyOf(graph, std::move(row.key));
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, Reader(*snapshot).Find(key));
    if (!id && !(row.set.empty() && row.added.empty())) hashes.insert(HashKey(key));
    return absl::OkStatus();
  }));
  return hashes.size();
}

absl::StatusOr<AttributeImport::Result> AttributeImport::CheckAndApply(
    const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(const GraphRecord graph, GetGraphRecord(*store_, options_.graph));
  options_.file.known = graph.fields;
  options_.file.kind = options_.kind;
  const auto open = [&] {
    return InputFile(options_.name, std::make_unique<Source>(*this, cancellation));
  };
  SG_ASSIGN_OR_RETURN(const AttributeFile file, AttributeFile::Survey(open, options_.file));
  Result result{.rows = file.rows(),
                .nodes = file.nodes(),
                .key = file.key_column(),
                .fields = file.Fields(),
                .notes = file.notes()};

  const size_t new_fields = std::ranges::count_if(
      result.fields, [&](const Field& field) { return !graph.FindField(field.name); });
  SG_RETURN_IF_ERROR(CheckRange("the number of a graph's fields", graph.fields.size() + new_fields,
                                0, kMaxFields));
  KindCheck check(graph.nodes);
  for (const auto& [name, nodes] : graph.kinds) {
    if (options_.kind != kNoKind) check.AddKind(name, nodes);
  }
  SG_RETURN_IF_ERROR(file.ForEach([&](AttributeFile::Row row) {
    return CheckKeyOfFile(KeyOf(graph, std::move(row.key)), graph, check);
  }));

  if (options_.dry_run) {
    SG_ASSIGN_OR_RETURN(result.nodes_added, CountNewNodes(file, graph));
  } else if (absl::Status status = Apply(file, graph, cancellation, result); !status.ok()) {
    if (result.revision == 0) return status;
    return Error(status.code(), "%s (a part of the file was applied; %s)", status.message(),
                 absl::IsInvalidArgument(status) ? "correct it, and load it again"
                 : absl::IsUnavailable(status)
                     ? "load it again, and if that fails alike, give the server more memory"
                     : "it is safe to load it again");
  }
  if (std::string note = NoteOnScoredFields(graph, result.fields); !note.empty())
    result.notes.push_back(std::move(note));
  if (result.nodes_added == result.nodes && graph.edges > 0)
    result.notes.emplace_back(
        "none of these nodes was in the graph; if they should be, check the keys and --kind");
  return result;
}

absl::StatusOr<AttributeImport::Result> AttributeImport::Commit(const Cancellation& cancellation) {
  absl::StatusOr<Result> result = CheckAndApply(cancellation);
  if (result.ok()) return result;
  SG_RETURN_IF_ERROR(cancellation.Check());
  SG_RETURN_IF_ERROR(refusal_);
  return result;
}

}  // namespace snapgraph
