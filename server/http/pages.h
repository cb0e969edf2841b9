#ifndef SNAPGRAPH_SERVER_HTTP_PAGES_H_
#define SNAPGRAPH_SERVER_HTTP_PAGES_H_

#include <string_view>

#include "server/http/connection.h"

namespace snapgraph {

// Whether the console or the OpenAPI description is at this path.
bool IsPage(std::string_view path);

// Requires IsPage(). They hold no data, so they need no token.
Async<> ServePage(std::string_view path, HttpConnection& connection);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_PAGES_H_
