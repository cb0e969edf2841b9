#ifndef SNAPGRAPH_BASE_METADATA_H_
#define SNAPGRAPH_BASE_METADATA_H_

namespace snapgraph {

// The keys of the gRPC metadata that a cluster and its clients exchange. Values are decimal.
inline constexpr const char* kPositionKey = "snapgraph-position";
inline constexpr const char* kMaxLagKey = "snapgraph-max-lag-ms";
inline constexpr const char* kCallIdKey = "snapgraph-call-id";

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_METADATA_H_
