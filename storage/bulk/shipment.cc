#include "storage/bulk/shipment.h"

#include <array>
#include <optional>
#include <utility>

#include "base/status.h"
#include "storage/attributes/attribute_codec.h"
#include "storage/kv/bytes.h"
#include "storage/nodes/node_blocks.h"

namespace snapgraph {
namespace {

// An item is a tag, a key and a value. The first tags are places in this list.
constexpr std::array kShippedFamilies = {Family::kNodes, Family::kIndex, Family::kRows};
constexpr uint64_t kAttributesTag = 16;
constexpr uint64_t kFieldTag = 17;

}  // namespace

absl::Status ShipBuild(const Database& database, const Build& build, size_t piece_bytes,
                       absl::FunctionRef<absl::Status(std::string_view)> send) {
  std::string bytes;
  const auto add = [&](uint64_t tag, std::string_view key, std::string_view value) -> absl::Status {
    AppendVarint(tag, bytes);
    AppendText(key, bytes);
    AppendText(value, bytes);
    for (; bytes.size() > piece_bytes; bytes.erase(0, piece_bytes))
      SG_RETURN_IF_ERROR(send(std::string_view(bytes).substr(0, piece_bytes)));
    return absl::OkStatus();
  };
  const GenerationId id = build.generation->id();
  for (size_t tag = 0; tag < kShippedFamilies.size(); ++tag) {
    SG_RETURN_IF_ERROR(database.Latest()->Scan(
        kShippedFamilies[tag], GenerationRange(id, id + 1),
        [&](std::string_view key, std::string_view value) { return add(tag, key, value); }));
  }
  for (const auto& [key, attributes] : build.attributes)
    SG_RETURN_IF_ERROR(add(kAttributesTag, key, EncodeAttributes(attributes)));
  for (const Field& field : build.fields)
    SG_RETURN_IF_ERROR(add(kFieldTag, field.name, EncodeNumber(static_cast<uint64_t>(field.type))));
  return send(bytes);
}

absl::StatusOr<std::unique_ptr<BuildReceiver>> BuildReceiver::Begin(Database& database,
                                                                    Generations& generations,
                                                                    MemoryBudget* memory,
                                                                    GenerationId id) {
  std::unique_ptr<BuildReceiver> receiver(new BuildReceiver(database, memory));
  SG_ASSIGN_OR_RETURN(receiver->build_.generation,
                      generations.CreateNumbered(id, &receiver->build_.receipts));
  return receiver;
}

absl::Status BuildReceiver::Add(std::string_view piece) {
  SG_RETURN_IF_ERROR(database_.CheckSpace());
  unread_ += piece;
  ByteReader reader(unread_);
  size_t left = unread_.size();
  while (true) {
    const uint64_t tag = reader.Varint();
    const std::string_view key = reader.Text();
    const std::string_view value = reader.Text();
    if (!reader.ok()) break;
    SG_RETURN_IF_ERROR(AddItem(tag, key, value));
    left = reader.remaining();
  }
  unread_.erase(0, unread_.size() - left);
  return absl::OkStatus();
}

absl::Status BuildReceiver::AddItem(uint64_t tag, std::string_view key, std::string_view value) {
  if (tag < kShippedFamilies.size()) {
    std::unique_ptr<Database::Loader>& loader = loaders_[kShippedFamilies[tag]];
    if (!loader) loader = database_.NewLoader(kShippedFamilies[tag]);
    return loader->Add(key, value);
  }
  if (tag == kFieldTag) {
    build_.fields.push_back({std::string(key), static_cast<FieldType>(ByteReader(value).Varint())});
    return absl::OkStatus();
  }
  std::optional<Attributes> attributes = DecodeAttributes(value);
  if (tag != kAttributesTag || !attributes) return WrittenByNewerVersion("an import in the log");
  build_.attributes.push_back({std::string(key), *std::move(attributes)});
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const Build>> BuildReceiver::Finish(const records::LogEntry& entry) {
  if (!unread_.empty()) return Damaged("an import in the log is cut short");
  for (const auto& [family, loader] : loaders_) SG_RETURN_IF_ERROR(loader->Finish());
  if (entry.has_import()) {
    GraphRecord record = FromMessage(entry.graph(), entry.import().graph());
    record.generation = build_.generation->id();
    SG_ASSIGN_OR_RETURN(build_.nodes, LoadNodeTable(*database_.Latest(), record, nullptr));
    if (memory_ != nullptr)
      build_.overhead =
          memory_->Take(OverheadBytes(record), IfBusy::kFail, Cancellation()).value_or(nullptr);
  }
  return std::make_shared<const Build>(std::move(build_));
}

}  // namespace snapgraph
