#ifndef SNAPGRAPH_FORMATS_TABLES_KEY_LIST_H_
#define SNAPGRAPH_FORMATS_TABLES_KEY_LIST_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "base/status.h"

namespace snapgraph {

// Passes on each line of a text file that is not blank, without the blanks around it. The path "-"
// is standard input.
absl::Status ReadKeyList(const std::string& path, const std::string& encoding,
                         absl::FunctionRef<absl::Status(std::string_view)> sink);

// For a caller that needs at least one key.
absl::Status NoKeysIn(const std::string& path);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_TABLES_KEY_LIST_H_
