#include "storage/commit/batch.h"

#include <algorithm>
#include <string>

#include "storage/kv/bytes.h"
#include "storage/records.pb.h"

namespace snapgraph {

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
    if (weighted) message.add_weights(mutation.weight);
  }
  message.mutable_request_id()->assign(batch.request_id);
  message.set_requires_kinds(batch.requires_kinds);
}

absl::StatusOr<Batch> DecodeBatch(const records::LogEntry::Batch& message) {
  const auto is_unknown = [](char type) {
    return static_cast<Mutation::Type>(type) > Mutation::Type::kUnhideNode;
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
  Batch batch{std::vector<Mutation>(count), message.request_id(), message.requires_kinds()};
  for (int i = 0; i < count && is_sound; ++i) {
    Mutation& mutation = batch.mutations[i];
    mutation.type = static_cast<Mutation::Type>(message.types()[i]);
    if (!message.weights().empty()) mutation.weight = message.weights(i);
    mutation.node = take_key();
    if (mutation.is_edge()) mutation.target = take_key();
  }
  if (!is_sound || !keys.empty()) return Damaged("a batch in the log does not decode");
  return batch;
}

}  // namespace snapgraph
