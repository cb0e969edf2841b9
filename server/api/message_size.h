#ifndef SNAPGRAPH_SERVER_API_MESSAGE_SIZE_H_
#define SNAPGRAPH_SERVER_API_MESSAGE_SIZE_H_

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/zero_copy_stream.h>

#include <cstdint>

namespace snapgraph {

inline constexpr uint64_t kMaxRequestBytes = uint64_t{64} << 20;

// A message up to this long takes too little memory to be worth counting, whatever it holds.
inline constexpr uint64_t kLongestUncountedMessage = 256;

// Estimates the memory that a message will take once it is parsed and a handler has converted it,
// without parsing it. Two bytes on the wire can be an element of 200 in memory. It stops counting
// once the estimate is over `limit`, and at bytes that do not parse.
uint64_t ParsedSize(const google::protobuf::Descriptor& type,
                    google::protobuf::io::ZeroCopyInputStream& bytes, uint64_t limit);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_MESSAGE_SIZE_H_
