#include "server/embed/link_scorer.h"

namespace snapgraph {

absl::StatusOr<std::vector<std::optional<Link>>> LinkScorer::Score(
    std::span<const std::string_view> sources, std::span<const std::string_view> targets,
    WorkerPool& pool, const Cancellation& cancellation) {
  std::vector<std::string_view> missing;
  for (const auto keys : {sources, targets}) {
    for (const std::string_view key : keys) {
      if (vectors_.try_emplace(key).second) missing.push_back(key);
    }
  }
  absl::StatusOr<std::vector<NodeEmbedding>> answers =
      embedder_.EmbedKeys(missing, pool, cancellation);
  if (!answers.ok()) {
    // Otherwise the next call would take these keys for unknown ones.
    for (const std::string_view key : missing) vectors_.erase(key);
    return answers.status();
  }
  std::vector<NodeEmbedding>& embedded = *answers;
  for (size_t i = 0; i < missing.size(); ++i) {
    if (embedded[i].newer_than_model) newer_.insert(missing[i]);
    if (!embedded[i].embedding) continue;
    std::vector<float>& vector = vectors_[missing[i]] = std::move(embedded[i].embedding->vector);
    if (options_.normalize) Normalize(vector);
  }

  std::vector<std::optional<Link>> links(sources.size());
  for (size_t i = 0; i < links.size(); ++i) {
    const std::vector<float>& source = vectors_.at(sources[i]);
    const std::vector<float>& target = vectors_.at(targets[i]);
    if (source.empty() || target.empty()) continue;
    links[i] = {ScoreLink(source, target)};
    if (options_.edge_operator)
      links[i]->vector = EdgeVector(source, target, *options_.edge_operator);
  }

  constexpr size_t kKeptBytes = size_t{64} << 20;
  constexpr size_t kEntryBytes = 96;
  const size_t bytes = vectors_.size() * (embedder_.options().dim * sizeof(float) + kEntryBytes);
  if (bytes > kKeptBytes || !memory_.GrowTo(bytes).ok()) {
    vectors_.clear();
    memory_.ShrinkTo(0);
  }
  return links;
}

}  // namespace snapgraph
