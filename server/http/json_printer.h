#ifndef SNAPGRAPH_SERVER_HTTP_JSON_PRINTER_H_
#define SNAPGRAPH_SERVER_HTTP_JSON_PRINTER_H_

#include <google/protobuf/message.h>

#include <string>

namespace snapgraph {

// In Protobuf's JSON mapping, with maps in the order of their keys. Protobuf's own printer takes
// ten times as long for a number. The message's maps have keys of text, and its only well-known
// types are Timestamp and Duration.
std::string MessageToJson(const google::protobuf::Message& message);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_JSON_PRINTER_H_
