#ifndef SNAPGRAPH_SERVER_API_CALL_OPTIONS_H_
#define SNAPGRAPH_SERVER_API_CALL_OPTIONS_H_

#include <cstdint>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/api/methods.h"
#include "server/runtime/cluster.h"

namespace snapgraph {

// What a call's headers say to a server of a cluster; base/metadata.h names them.
struct CallOptions {
  // `header` returns a header's value, or nothing.
  static absl::StatusOr<CallOptions> Read(const Method& method,
                                          absl::FunctionRef<std::string_view(const char*)> header);

  Freshness freshness;
  uint64_t call_id = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_CALL_OPTIONS_H_
