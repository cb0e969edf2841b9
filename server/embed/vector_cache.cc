#include "server/embed/vector_cache.h"

#include <algorithm>
#include <iterator>

#include "absl/container/flat_hash_set.h"
#include "base/sort_distinct.h"

namespace snapgraph {

absl::Status VectorCache::Fetch(std::span<const NodeId> ids, WorkerPool& pool,
                                const Cancellation& cancellation) {
  if (std::exchange(is_over_budget_, false)) {
    const absl::flat_hash_set<NodeId> wanted(ids.begin(), ids.end());
    absl::erase_if(entries_, [&](const auto& entry) { return !wanted.contains(entry.first); });
    memory_.ShrinkTo(0);
  }
  std::vector<NodeId> missing;
  std::ranges::copy_if(ids, std::back_inserter(missing), [&](NodeId id) { return !Has(id); });
  SortDistinct(missing);
  SG_ASSIGN_OR_RETURN(std::vector<NodeEmbedding> embedded,
                      embedder_.EmbedNodes(missing, pool, cancellation));
  for (size_t i = 0; i < missing.size(); ++i) {
    Entry& entry = entries_[missing[i]];
    entry.found = embedded[i].embedding.has_value();
    if (entry.found) entry.vector = std::move(embedded[i].embedding->vector);
    entry.squared_length = Dot(entry.vector, entry.vector);
  }
  constexpr size_t kEntryBytes = 112;
  is_over_budget_ =
      !memory_.GrowTo(entries_.size() * (embedder_.options().dim * sizeof(float) + kEntryBytes))
           .ok();
  return absl::OkStatus();
}

LinkScores ScoreLink(const VectorCache::Entry& a, const VectorCache::Entry& b) {
  return LinkScores::Of(Dot(a.vector, b.vector), a.squared_length, b.squared_length);
}

}  // namespace snapgraph
