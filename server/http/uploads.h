#ifndef SNAPGRAPH_SERVER_HTTP_UPLOADS_H_
#define SNAPGRAPH_SERVER_HTTP_UPLOADS_H_

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/status.h"
#include "server/api/methods.h"

namespace snapgraph {

// A plain upload, as `curl -T` sends it: PUT, a file for a body, and the command line's options in
// the query. It is a call of a method that takes a header, a file's bytes and a commit.
struct UploadRoute {
  struct Option {
    std::string_view example;                                  // If it is not its field's own form.
    const google::protobuf::FieldDescriptor* field = nullptr;  // That which it sets.
  };

  // By their names, which have dashes.
  std::map<std::string, Option> Options() const;

  // The call's first request. Both arguments are as in the URL.
  absl::StatusOr<std::unique_ptr<Method::Message>> Header(std::string_view graph,
                                                          std::string_view query) const;

  std::string_view suffix;  // Of the path, after /graphs/NAME.
  const Method& method;
};

std::span<const UploadRoute> UploadRoutes();

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_UPLOADS_H_
