#include "storage/snapshot.h"

#include <algorithm>
#include <optional>

namespace snapgraph {
namespace {

std::optional<WriteBuffer::Value> FindBuffered(const Revision& revision, Family family,
                                               std::string_view key) {
  for (const BufferedWrites* writes : revision.newest_first()) {
    if (!writes->buffer) continue;
    if (auto found = writes->buffer->Find(family, key, revision.record.revision)) return found;
  }
  return std::nullopt;
}

}  // namespace

Revision Revision::Fork() const {
  return {record,  nodes.Fork(), generation, receipts, overhead,
          columns, active,       frozen,     status,   attributes};
}

std::shared_ptr<const NodeColumn> Revision::FindColumn(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &NodeColumn::name);
  return found == columns.end() ? nullptr : *found;
}

absl::Status Snapshot::Get(Family family, std::span<const std::string> keys,
                           Database::View::ValueVisitor visit) const {
  return view->Get(family, keys, [&](size_t i, std::optional<std::string_view> stored) {
    const std::optional<WriteBuffer::Value> buffered = FindBuffered(*revision, family, keys[i]);
    return buffered ? visit(i, *buffered) : visit(i, stored);
  });
}

absl::Status Snapshot::ScanStored(Family family, const KeyRange& range,
                                  Database::View::EntryVisitor visit) const {
  return view->Scan(family, range, [&](std::string_view key, std::string_view stored) {
    const std::optional<WriteBuffer::Value> buffered = FindBuffered(*revision, family, key);
    if (!buffered) return visit(key, stored);
    return *buffered ? visit(key, **buffered) : absl::OkStatus();
  });
}

}  // namespace snapgraph
