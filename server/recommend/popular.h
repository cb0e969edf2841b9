#ifndef SNAPGRAPH_SERVER_RECOMMEND_POPULAR_H_
#define SNAPGRAPH_SERVER_RECOMMEND_POPULAR_H_

#include <vector>

#include "graph/timeline.h"
#include "server/attributes/stored_tags.h"
#include "server/recommend/eligibility.h"
#include "server/recommend/result_list.h"

namespace snapgraph {

// What is popular, for any visitor.

// It is worked out once for each revision. The graph must be timed.
std::shared_ptr<const Trend> TrendOf(const Snapshot& snapshot, const KindSet& kinds);

// What a ranking without a walk reads. All must outlive the sources that are made of it.
struct PopularContext {
  const Snapshot& snapshot;
  Reader& reader;
  const Eligibility& eligible;
  const ResultList& list;
  MemoryReservation& memory;  // For the keys.
  const Cancellation& cancellation;
};

// Ranks all admitted nodes that have edges or attributes, or are candidates. In a timed graph the
// hottest come first, with their heats as scores, and the rest follow with 0. In any other, a score
// is the number of incoming edges. Ties go by key hash; but without caps, a tie in edges of up to
// 1,000 nodes goes by key.
ListSource PopularSource(const PopularContext& context);

// Ranks the admitted nodes that have attributes and no edge: those that have one of the taste's
// heaviest tags by their match, and then the rest, with 0. Ties go by key hash and `salt`. `tags`
// and `taste` are null without tags.
ListSource NewSource(const PopularContext& context, const StoredTags* tags, TagTaste* taste,
                     uint64_t salt);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_POPULAR_H_
