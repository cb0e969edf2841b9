#include "storage/commit/batch.h"

#include <algorithm>
#include <string>

#include "storage/attributes/attribute_codec.h"
#include "storage/kv/bytes.h"
#include "storage/records.pb.h"

namespace snapgraph {
namespace {

void EncodeEvents(const Batch& batch, records::LogEntry::Batch& message) {
  auto& names = *message.mutable_event_names();
  uint64_t last = 0;  // Unsigned, since the times are not yet checked.
  for (const Mutation& mutation : batch.mutations) {
    const uint64_t time = mutation.time.value_or(last);
    message.add_times(mutation.time ? 1 + Zigzag(static_cast<int64_t>(time - last)) : 0);
    last = time;
    const auto place = std::find(names.begin(), names.end(), mutation.event) - names.begin();
    if (!mutation.event.empty() && place == names.size()) names.Add()->assign(mutation.event);
    *message.mutable_events() += static_cast<char>(mutation.event.empty() ? 0 : place + 1);
  }
}

// Returns whether they are sound.
bool DecodeEvents(const records::LogEntry::Batch& message, Batch& batch) {
  if (message.times().empty()) return true;
  if (message.times_size() != std::ssize(batch.mutations) ||
      message.events().size() != batch.mutations.size())
    return false;
  uint64_t last = 0;
  for (int i = 0; i < message.times_size(); ++i) {
    Mutation& mutation = batch.mutations[i];
    if (message.times(i) != 0) mutation.time = last += Unzigzag(message.times(i) - 1);
    const int place = static_cast<uint8_t>(message.events()[i]);
    if (place > message.event_names_size()) return false;
    if (place != 0) mutation.event = message.event_names(place - 1);
  }
  return true;
}

}  // namespace

void EncodeBatch(const Batch& batch, records::LogEntry::Batch& message) {
  const bool weighted = std::ranges::any_of(
      batch.mutations, [](const Mutation& mutation) { return mutation.weight != 1; });
  std::string& types = *message.mutable_types();
  std::string& keys = *message.mutable_keys();
  const auto add_key = [&](std::string_view key) {
    keys += key;
    message.add_key_lengths(static_cast<uint32_t>(key.size()));
  };
  for (const Mutation& mutation : batch.mutations) {
    types += static_cast<char>(mutation.type);
    add_key(mutation.node);
    if (mutation.is_edge()) add_key(mutation.target);
    if (mutation.has_attributes()) add_key(EncodeAttributes(*mutation.attributes));
    if (weighted) message.add_weights(mutation.weight);
  }
  if (std::ranges::any_of(batch.mutations, &Mutation::has_stamp)) EncodeEvents(batch, message);
  message.mutable_request_id()->assign(batch.request_id);
  message.set_requires_kinds(batch.requires_kinds);
  if (batch.feed_step != nullptr) *message.mutable_feed_step() = *batch.feed_step;
}

bool RemovesNodes(const records::LogEntry::Batch& message) {
  return message.types().find(static_cast<char>(Mutation::Type::kRemoveNode)) != std::string::npos;
}

absl::StatusOr<Batch> DecodeBatch(const records::LogEntry::Batch& message) {
  const auto is_unknown = [](char type) {
    return static_cast<Mutation::Type>(type) > Mutation::Type::kRaiseEdge;
  };
  if (HasUnknownFields(message) || std::ranges::any_of(message.types(), is_unknown))
    return WrittenByNewerVersion("a batch in the log");
  const int count = static_cast<int>(message.types().size());
  bool is_sound = message.weights().empty() || message.weights_size() == count;
  std::string_view keys = message.keys();
  int next_key = 0;
  const auto take_key = [&]() -> std::string_view {
    is_sound &=
        next_key < message.key_lengths_size() && message.key_lengths(next_key) <= keys.size();
    if (!is_sound) return {};
    const std::string_view key = keys.substr(0, message.key_lengths(next_key++));
    keys.remove_prefix(key.size());
    return key;
  };
  Batch batch{std::vector<Mutation>(count), message.request_id(), message.requires_kinds(),
              message.has_feed_step() ? &message.feed_step() : nullptr};
  for (int i = 0; i < count && is_sound; ++i) {
    Mutation& mutation = batch.mutations[i];
    mutation.type = static_cast<Mutation::Type>(message.types()[i]);
    if (!message.weights().empty()) mutation.weight = message.weights(i);
    mutation.node = take_key();
    if (mutation.is_edge()) mutation.target = take_key();
    if (!mutation.has_attributes()) continue;
    std::optional<Attributes> attributes = DecodeAttributes(take_key());
    is_sound &= attributes.has_value();
    if (attributes)
      mutation.attributes = std::make_shared<const Attributes>(*std::move(attributes));
  }
  if (!is_sound || !keys.empty() || !DecodeEvents(message, batch))
    return Damaged("a batch in the log does not decode");
  return batch;
}

}  // namespace snapgraph
