#ifndef SNAPGRAPH_STORAGE_ROWS_TIME_INDEX_H_
#define SNAPGRAPH_STORAGE_ROWS_TIME_INDEX_H_

#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "storage/kv/keys.h"

namespace snapgraph {

// Gathers changes to the time index in any order, and hands them over in the order of their keys.
class TimeIndexChanges {
 public:
  using Sink = absl::FunctionRef<absl::Status(std::string_view, std::optional<std::string_view>)>;

  // A Put() wins over a Delete() of the same key.
  void Put(RowId row, const TimelineEntry& entry) { changes_.push_back({row, entry, false}); }
  void Delete(RowId row, const TimelineEntry& entry) { changes_.push_back({row, entry, true}); }

  // Leaves it empty.
  absl::Status Drain(GenerationId generation, Sink sink);

 private:
  struct Change {
    RowId row;
    TimelineEntry entry;
    bool deletes = false;
  };

  std::vector<Change> changes_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_TIME_INDEX_H_
