#ifndef SNAPGRAPH_SERVER_IMPORTS_IMPORTER_H_
#define SNAPGRAPH_SERVER_IMPORTS_IMPORTER_H_

#include <cstdint>
#include <memory>
#include <span>

#include "server/runtime/engine.h"
#include "storage/store.h"

namespace snapgraph {

// Checks what an import is sent before the store sees it. Dropping it before
// Commit() discards the import. Every call may block. One thread at a time.
class Importer {
 public:
  static absl::StatusOr<std::unique_ptr<Importer>> Begin(Engine& engine,
                                                         const ImportOptions& options);

  // Begins anew with other options and from the same base revision.
  absl::Status Restart(ImportOptions options);

  // Those that the stamps' events refer to. They start as `declared`, or if that is empty as those
  // that a graph which is being replaced declares.
  absl::Status DeclareEventTypes(const ImportOptions& options, std::span<const EventType> declared);
  EventTypes& event_types() { return event_types_; }

  absl::Status Add(std::span<const KeyedEdge> edges);
  absl::Status AddNodes(std::span<const KeyedNode> nodes);
  absl::Status AddAttributes(NodeAttributes node);
  absl::Status AddField(const Field& field);

  // For what a file's parser has checked already.
  absl::Status AddChecked(std::span<const KeyedNode> nodes, std::span<const KeyedEdge> edges);

  uint64_t memory_asked() const { return import_->memory_asked(); }

  absl::StatusOr<ImportResult> Commit(const Cancellation& cancellation);

 private:
  explicit Importer(Engine& engine) : engine_(engine) {}

  Engine& engine_;
  std::unique_ptr<Store::Import> import_;
  EventTypes event_types_;
  bool timed_ = false;
  uint64_t rows_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_IMPORTS_IMPORTER_H_
