#ifndef SNAPGRAPH_STORAGE_ROWS_CACHE_REFILL_H_
#define SNAPGRAPH_STORAGE_ROWS_CACHE_REFILL_H_

#include "base/cancellation.h"
#include "storage/cache/ring_cache.h"
#include "storage/commit/catalog.h"

namespace snapgraph {

// Reads the graphs into the cache as queries would, until all are there or the cache is nearly
// full, so that it displaces nothing. A timed graph's timelines come first. It holds each snapshot
// for milliseconds, and passes over a graph that it cannot read, or of whose rows the cache would
// hold under a quarter.
void RefillCache(const Catalog& catalog, const RingCache& cache, const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_CACHE_REFILL_H_
