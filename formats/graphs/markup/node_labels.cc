#include "formats/graphs/markup/node_labels.h"

#include <utility>

#include "absl/strings/match.h"
#include "base/node_key.h"
#include "base/text.h"

namespace snapgraph {

absl::Status NodeLabels::Declare(std::string_view id, std::string_view key) {
  if (key.empty()) key = id;
  if (const absl::Status status = ValidateKey(key); !status.ok())
    return InvalidArgument("%s, or pass --keys-from id", status.message());
  // A node's cost in the three containers, with their growth.
  constexpr uint64_t kEntryBytes = 220;
  SG_RETURN_IF_ERROR(text_.Reserve(kEntryBytes + id.size() + key.size()));
  key = keys_.emplace_back(key);
  if (!by_id_.try_emplace(std::string(id), key).second)
    return InvalidArgument("two nodes have the id %s; give each its own", Quoted(id));
  if (taken_.insert(key).second) return absl::OkStatus();
  return InvalidArgument(
      "two nodes are both called %s, and would merge; keep them apart with --keys-from id",
      Quoted(key));
}

std::optional<std::string_view> NodeLabels::Find(std::string_view id) const {
  const auto found = by_id_.find(absl::string_view(id.data(), id.size()));
  return found == by_id_.end() ? std::nullopt : std::optional(found->second);
}

absl::Status NodeLabels::AddAll(GraphFeed& feed) const {
  for (const std::string& key : keys_) SG_RETURN_IF_ERROR(feed.Node(key));
  return absl::OkStatus();
}

AttributedNodes::AttributedNodes(GraphFeed& feed, const char* usual)
    : feed_(feed),
      attribute_(feed.options().keys_from.empty() ? usual : feed.options().keys_from),
      by_id_(attribute_ == "id"),
      labels_(feed.text()) {}

void AttributedNodes::Offer(std::string_view name, std::string_view value) {
  const std::string text(name);
  if (!by_id_ && absl::EqualsIgnoreCase(text, attribute_)) {
    label_ = value;
  } else if (!other_keys_ &&
             (absl::EqualsIgnoreCase(text, "name") || absl::EqualsIgnoreCase(text, "label"))) {
    unused_ = name;
    unused_value_ = value;
  }
}

absl::Status AttributedNodes::Add(std::string_view id) {
  if (id.empty()) return InvalidArgument("a node has no id; give it one");
  const std::string label = std::exchange(label_, {});
  const std::string other = std::exchange(unused_value_, {});
  any_node_ = true;
  any_label_ |= !label.empty();
  other_keys_ |= label.empty() && !other.empty() && other != id;
  return by_id_ ? feed_.Node(id) : labels_.Declare(id, label);
}

absl::Status AttributedNodes::AddEdge(std::string_view source, std::string_view target,
                                      float weight, EdgeDirection direction) {
  if (source.empty() || target.empty())
    return InvalidArgument("an edge lacks its source or its target; give it both");
  if (by_id_) return feed_.Edge(source, target, weight, direction);
  const std::optional<std::string_view> from = labels_.Find(source);
  const std::optional<std::string_view> to = labels_.Find(target);
  if (from && to) return feed_.Edge(*from, *to, weight, direction);
  return InvalidArgument(
      "no node above this edge has the id %s; list the nodes first, or pass --keys-from id",
      Quoted(from ? target : source));
}

absl::StatusOr<std::string> AttributedNodes::Finish() {
  if (!any_node_ && feed_.edges() == 0) return InvalidArgument("found no nodes and no edges");
  const bool chosen = !feed_.options().keys_from.empty();
  if (chosen && !by_id_ && !any_label_) {
    return InvalidArgument("no node has the attribute %s; name another with --keys-from",
                           Quoted(attribute_));
  }
  if (other_keys_ && !chosen) {
    feed_.report().notes.push_back(absl::StrFormat(
        "nodes also have a %s; --keys-from %s makes it their key", unused_, unused_));
  }
  SG_RETURN_IF_ERROR(labels_.AddAll(feed_));
  return any_label_ ? "keys from " + Quoted(attribute_) : "keys from the ids";
}

}  // namespace snapgraph
