#ifndef SNAPGRAPH_PROTO_EVENT_TYPES_H_
#define SNAPGRAPH_PROTO_EVENT_TYPES_H_

#include <span>

#include "base/events.h"
#include "snapgraph/v1/graphs.pb.h"

namespace snapgraph {

inline void FillEventTypes(std::span<const EventType> types,
                           google::protobuf::RepeatedPtrField<v1::EventType>& messages) {
  for (const auto& [name, weight] : types) {
    v1::EventType& message = *messages.Add();
    message.set_name(name);
    message.set_weight(weight);
  }
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_PROTO_EVENT_TYPES_H_
