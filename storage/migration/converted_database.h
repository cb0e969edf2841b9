#ifndef SNAPGRAPH_STORAGE_MIGRATION_CONVERTED_DATABASE_H_
#define SNAPGRAPH_STORAGE_MIGRATION_CONVERTED_DATABASE_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "storage/kv/database.h"

namespace snapgraph {

// The value to show in place of a stored one, or none to show that as it is.
using ValueConverter =
    std::function<std::optional<std::string>(Family, std::string_view key, std::string_view value)>;

// A read-only database of an older format, seen through `convert`. Its log is empty.
std::unique_ptr<Database> WithConvertedValues(std::unique_ptr<Database> read_only,
                                              ValueConverter convert);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_MIGRATION_CONVERTED_DATABASE_H_
