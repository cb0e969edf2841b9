#include "storage/columns/node_columns.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "storage/kv/bytes.h"
#include "storage/rows/reader.h"

namespace snapgraph {
namespace {

constexpr size_t kColumnBatch = 4096;

std::string ColumnKey(std::string_view graph, std::string_view name) {
  return CatalogKey(kColumnPrefix, graph).append("/").append(name);
}

std::string ColumnRowKey(const NodeColumn& column, std::string_view key) {
  return IndexKey(column.generation->id(), KeyDigest::Of(key, column.generation->id()));
}

// A stored row is the node's key, after its length, and then the row's own bytes.
absl::Status VisitRow(std::string_view stored, Database::View::EntryVisitor visit) {
  ByteReader reader(stored);
  const std::string_view key = reader.Text();
  if (!reader.ok()) return Damaged("a row of a model or of features does not decode");
  return visit(key, stored.substr(stored.size() - reader.remaining()));
}

// For each key, whether the graph has it.
absl::StatusOr<std::vector<bool>> AreNodes(const Snapshot& snapshot,
                                           std::span<const std::string> keys,
                                           const Cancellation& cancellation) {
  std::vector<bool> found;
  for (; !keys.empty(); keys = keys.subspan(std::min(kColumnBatch, keys.size()))) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    const auto batch = keys.first(std::min(kColumnBatch, keys.size()));
    SG_ASSIGN_OR_RETURN(const auto ids, Reader(snapshot).FindAll(std::vector<std::string_view>(
                                            batch.begin(), batch.end())));
    for (const std::optional<NodeId>& id : ids) found.push_back(id.has_value());
  }
  return found;
}

}  // namespace

absl::Status ColumnView::Get(
    std::span<const std::string_view> keys,
    absl::FunctionRef<absl::Status(size_t, std::string_view)> visit) const {
  for (size_t first = 0; first < keys.size(); first += kColumnBatch) {
    std::vector<std::string> row_keys;
    for (size_t i = first; i < std::min(first + kColumnBatch, keys.size()); ++i)
      row_keys.push_back(ColumnRowKey(*column, keys[i]));
    const auto take = [&](size_t i, std::optional<std::string_view> stored) {
      if (!stored) return absl::OkStatus();
      return VisitRow(
          *stored, [&](std::string_view, std::string_view row) { return visit(first + i, row); });
    };
    SG_RETURN_IF_ERROR(snapshot->view->Get(Family::kIndex, row_keys, take));
  }
  return absl::OkStatus();
}

absl::Status ColumnView::Scan(Database::View::EntryVisitor visit) const {
  const GenerationId id = column->generation->id();
  return snapshot->view->Scan(
      Family::kIndex, GenerationRange(id, id + 1),
      [&](std::string_view, std::string_view stored) { return VisitRow(stored, visit); });
}

NodeColumns::Writer::~Writer() {
  const std::lock_guard lock(owner_.mutex_);
  owner_.writers_.erase(this);
}

absl::Status NodeColumns::Writer::CheckRoom(std::string_view name) const {
  SG_RETURN_IF_ERROR(owner_.database_.CheckSpace());
  if (owner_.Find(graph_, name) || owner_.List(graph_).size() < kMostPerGraph)
    return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted,
               "graph %s has %d models, counting its features as one, which is the limit; drop one",
               Quoted(graph_), kMostPerGraph);
}

absl::Status NodeColumns::Writer::CheckNotDropped() const {
  SG_ASSIGN_OR_RETURN(const uint64_t dropped, owner_.catalog_.LastDrop(graph_));
  if (dropped < revision_) return absl::OkStatus();
  return Error(absl::StatusCode::kAborted, "graph %s was dropped meanwhile, so nothing was kept",
               Quoted(graph_));
}

absl::StatusOr<std::shared_ptr<const NodeColumn>> NodeColumns::Writer::Publish(
    std::string_view name, std::string about, std::span<const std::string> keys, Encoder encode,
    const Cancellation& cancellation) {
  // No file may get a key that a purge has finished with. A later purge waits for this snapshot.
  std::shared_ptr<const Snapshot> snapshot;
  absl::flat_hash_set<std::string> left_out;
  {
    const Catalog::GraphWriteLock turn(owner_.catalog_, graph_);
    SG_RETURN_IF_ERROR(CheckNotDropped());
    SG_RETURN_IF_ERROR(CheckRoom(name));
    SG_ASSIGN_OR_RETURN(snapshot, owner_.catalog_.Pin(graph_));
    left_out = removed_;
  }
  auto column = std::make_shared<NodeColumn>(NodeColumn{std::string(name), 0, std::move(about)});
  SG_ASSIGN_OR_RETURN(column->generation, owner_.generations_.Create());
  const GenerationId id = column->generation->id();
  SG_ASSIGN_OR_RETURN(const std::vector<bool> is_node, AreNodes(*snapshot, keys, cancellation));
  std::vector<std::pair<KeyDigest, size_t>> order;
  for (size_t i = 0; i < keys.size(); ++i) {
    if (is_node[i] && !left_out.contains(keys[i]))
      order.emplace_back(KeyDigest::Of(keys[i], id), i);
  }
  std::ranges::sort(order);
  const auto loader = owner_.database_.NewLoader(Family::kIndex);
  std::string bytes;
  for (const auto& [digest, i] : order) {
    if (column->rows++ % kColumnBatch == 0) {
      SG_RETURN_IF_ERROR(cancellation.Check());
      SG_RETURN_IF_ERROR(owner_.database_.CheckSpace());
    }
    bytes.clear();
    AppendText(keys[i], bytes);
    encode(i, bytes);
    SG_RETURN_IF_ERROR(loader->Add(IndexKey(id, digest), bytes));
  }
  SG_RETURN_IF_ERROR(loader->Finish());

  const Catalog::GraphWriteLock turn(owner_.catalog_, graph_);
  SG_RETURN_IF_ERROR(CheckNotDropped());
  SG_RETURN_IF_ERROR(CheckRoom(name));
  SG_RETURN_IF_ERROR(cancellation.Check());
  std::vector<Database::Change> changes = {
      {Family::kCatalog, ColumnKey(graph_, name),
       EncodeNumber(id) + EncodeNumber(column->rows) + column->about}};
  for (const std::string& key : removed_) {
    if (!left_out.contains(key)) changes.push_back({Family::kIndex, ColumnRowKey(*column, key)});
  }
  column->generation->set_in_catalog(true);  // Even a failed write may be on disk.
  SG_RETURN_IF_ERROR(owner_.database_.Write(changes));
  owner_.Replace(graph_, name, column);
  return column;
}

absl::Status NodeColumns::Load() {
  return database_.Latest()->Scan(
      Family::kCatalog, PrefixRange(kColumnPrefix),
      [&](std::string_view key, std::string_view value) {
        key.remove_prefix(kColumnPrefix.size());
        const size_t slash = key.find('/');
        ByteReader reader(value);
        const GenerationId id = reader.Varint();
        const uint64_t rows = reader.Varint();
        if (!reader.ok() || slash == std::string_view::npos)
          return Damaged("a catalog entry does not decode");
        const std::string name(key.substr(slash + 1));
        Replace(key.substr(0, slash), name,
                std::make_shared<NodeColumn>(NodeColumn{
                    name, rows, std::string(value.substr(value.size() - reader.remaining())),
                    generations_.Adopt(id)}));
        return absl::OkStatus();
      });
}

absl::StatusOr<NodeColumns::Begun> NodeColumns::Begin(std::string_view graph) {
  const Catalog::GraphWriteLock turn(catalog_, graph);
  Begun begun;
  SG_ASSIGN_OR_RETURN(begun.snapshot, catalog_.Pin(graph));
  begun.writer.reset(new Writer(*this, begun.snapshot->record));
  const std::lock_guard lock(mutex_);
  writers_.insert(begun.writer.get());
  return begun;
}

std::shared_ptr<const NodeColumn> NodeColumns::Find(std::string_view graph,
                                                    std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = columns_.find(Name(graph, name));
  return found == columns_.end() ? nullptr : found->second;
}

// The column must be current both before and after: then the view holds it, and it lacks every node
// that was removed up to the view's revision.
absl::StatusOr<ColumnView> NodeColumns::Pin(std::string_view graph, std::string_view name) const {
  while (true) {
    ColumnView view{.column = Find(graph, name)};
    SG_ASSIGN_OR_RETURN(view.snapshot, catalog_.Pin(graph));
    if (view.column == Find(graph, name)) return view;
  }
}

std::vector<std::shared_ptr<const NodeColumn>> NodeColumns::List(std::string_view graph) const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<const NodeColumn>> columns;
  for (auto it = columns_.lower_bound(Name(graph, ""));
       it != columns_.end() && it->first.first == graph; ++it)
    columns.push_back(it->second);
  return columns;
}

void NodeColumns::Replace(std::string_view graph, std::string_view name,
                          std::shared_ptr<const NodeColumn> next) {
  const std::shared_ptr<const NodeColumn> old = Find(graph, name);
  if (old) old->generation->set_in_catalog(false);
  const std::lock_guard lock(mutex_);
  if (next) {
    columns_[Name(graph, name)] = std::move(next);
  } else {
    columns_.erase(Name(graph, name));
  }
}

absl::StatusOr<std::shared_ptr<const NodeColumn>> NodeColumns::Drop(std::string_view graph,
                                                                    std::string_view name) {
  const Catalog::GraphWriteLock turn(catalog_, graph);
  if (!catalog_.Find(graph)) return NoSuchGraph(graph);
  std::shared_ptr<const NodeColumn> old = Find(graph, name);
  if (!old) return old;
  SG_RETURN_IF_ERROR(database_.Write(
      std::array<Database::Change, 1>{{{Family::kCatalog, ColumnKey(graph, name)}}}));
  Replace(graph, name, nullptr);
  return old;
}

absl::Status NodeColumns::CommitRemovals(Catalog::GraphWriteLock& turn,
                                         std::shared_ptr<const Revision> next,
                                         std::vector<Database::Change> changes,
                                         std::span<const std::string_view> removed) {
  if (removed.empty()) return turn.Commit(std::move(next), std::move(changes));
  for (const auto& column : List(turn.name())) {
    for (const std::string_view key : removed)
      changes.push_back({Family::kIndex, ColumnRowKey(*column, key)});
  }
  SG_RETURN_IF_ERROR(turn.Commit(std::move(next), std::move(changes)));
  const std::lock_guard lock(mutex_);
  for (Writer* writer : writers_) {
    if (writer->graph_ != turn.name()) continue;
    for (const std::string_view key : removed) writer->removed_.emplace(std::string(key));
  }
  return absl::OkStatus();
}

absl::Status NodeColumns::CommitDrop(Catalog::GraphWriteLock& turn,
                                     std::vector<Database::Change> changes) {
  const std::vector<std::shared_ptr<const NodeColumn>> columns = List(turn.name());
  for (const auto& column : columns)
    changes.push_back({Family::kCatalog, ColumnKey(turn.name(), column->name)});
  SG_RETURN_IF_ERROR(turn.Commit(nullptr, std::move(changes)));
  for (const auto& column : columns) Replace(turn.name(), column->name, nullptr);
  return absl::OkStatus();
}

absl::Status NodeColumns::DeleteStrays(std::string_view graph, const Cancellation& cancellation) {
  for (const auto& column : List(graph)) {
    const absl::StatusOr<ColumnView> view = Pin(graph, column->name);
    if (absl::IsNotFound(view.status()) || (view.ok() && !view->column)) continue;
    SG_RETURN_IF_ERROR(view.status());
    std::vector<std::string> keys;
    const auto flush = [&]() -> absl::Status {
      SG_ASSIGN_OR_RETURN(const std::vector<bool> is_node,
                          AreNodes(*view->snapshot, keys, cancellation));
      std::vector<Database::Change> changes;
      for (size_t i = 0; i < keys.size(); ++i) {
        if (!is_node[i]) changes.push_back({Family::kIndex, ColumnRowKey(*view->column, keys[i])});
      }
      keys.clear();
      return changes.empty() ? absl::OkStatus() : database_.Write(changes);
    };
    SG_RETURN_IF_ERROR(view->Scan([&](std::string_view key, std::string_view) {
      keys.emplace_back(key);
      return keys.size() < kColumnBatch ? absl::OkStatus() : flush();
    }));
    SG_RETURN_IF_ERROR(flush());
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
