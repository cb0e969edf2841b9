// Format 1 has the keys, rows, blocks and index of format 2. It has no log, and its records are
// varints, texts and floats in a fixed order.

#ifndef SNAPGRAPH_STORAGE_MIGRATION_FORMAT1_H_
#define SNAPGRAPH_STORAGE_MIGRATION_FORMAT1_H_

#include <array>
#include <string>
#include <string_view>

#include "storage/kv/database.h"

namespace snapgraph {

// The families that hold records.
inline constexpr std::array kFormat1RecordFamilies = {Family::kCatalog, Family::kReceipts,
                                                      Family::kResults};

// The value that format 2 has for this one. A record that does not decode becomes one that does not
// either, so its damage is still reported.
std::string ConvertFormat1Value(Family family, std::string_view key, std::string_view value);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_MIGRATION_FORMAT1_H_
