#include "storage/columns/column_view.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

absl::Status VisitRow(std::string_view stored, Database::View::EntryVisitor visit) {
  ByteReader reader(stored);
  const std::string_view key = reader.Text();
  if (!reader.ok()) return Damaged("a row of a model or of features does not decode");
  return visit(key, stored.substr(stored.size() - reader.remaining()));
}

}  // namespace

absl::Status ScanColumn(const Snapshot& snapshot, const NodeColumn& column,
                        Database::View::EntryVisitor visit) {
  const GenerationId id = column.generation->id();
  return snapshot.ScanStored(
      Family::kIndex, GenerationRange(id, id + 1),
      [&](std::string_view, std::string_view stored) { return VisitRow(stored, visit); });
}

absl::Status ColumnView::Get(
    std::span<const std::string_view> keys,
    absl::FunctionRef<absl::Status(size_t, std::string_view)> visit) const {
  constexpr size_t kRun = 4096;
  for (size_t first = 0; first < keys.size(); first += kRun) {
    std::vector<std::string> row_keys;
    for (size_t i = first; i < std::min(first + kRun, keys.size()); ++i)
      row_keys.push_back(column->RowKey(keys[i]));
    const auto take = [&](size_t i, std::optional<std::string_view> stored) {
      if (!stored) return absl::OkStatus();
      return VisitRow(
          *stored, [&](std::string_view, std::string_view row) { return visit(first + i, row); });
    };
    SG_RETURN_IF_ERROR(snapshot->Get(Family::kIndex, row_keys, take));
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
