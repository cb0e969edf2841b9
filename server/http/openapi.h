#ifndef SNAPGRAPH_SERVER_HTTP_OPENAPI_H_
#define SNAPGRAPH_SERVER_HTTP_OPENAPI_H_

#include <string>

namespace snapgraph {

// An OpenAPI 3.1 description of what takes and gives plain JSON or a file, made from the .proto
// files and the method table.
std::string OpenApiJson();

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_OPENAPI_H_
