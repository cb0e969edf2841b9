#ifndef SNAPGRAPH_PROTO_SERVICE_H_
#define SNAPGRAPH_PROTO_SERVICE_H_

#include <google/protobuf/descriptor.h>

#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph {

// The service's methods, as snapgraph.proto declares them. Thread-safe.
inline const google::protobuf::ServiceDescriptor& SnapgraphService() {
  // That file has no messages, so a linker would drop its descriptor if nothing named this table.
  const char* file = descriptor_table_snapgraph_2fv1_2fsnapgraph_2eproto.filename;
  return *google::protobuf::DescriptorPool::generated_pool()->FindFileByName(file)->service(0);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_PROTO_SERVICE_H_
