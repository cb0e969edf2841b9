#ifndef SNAPGRAPH_SERVER_ATTRIBUTES_ATTRIBUTE_IMPORT_H_
#define SNAPGRAPH_SERVER_ATTRIBUTES_ATTRIBUTE_IMPORT_H_

#include <deque>
#include <string>
#include <vector>

#include "formats/attributes/attribute_file.h"
#include "server/runtime/engine.h"

namespace snapgraph {

// Sets attributes from a file that arrives in pieces. It keeps the bytes, since a column's type
// depends on all of its cells. Every call may block. One thread at a time.
class AttributeImport {
 public:
  // attributes.proto documents these, and the result.
  struct Options {
    std::string graph;
    std::string kind;
    std::string name;
    std::string request_id;
    bool dry_run = false;
    AttributeFileOptions file;
  };

  struct Result {
    uint64_t revision = 0;
    uint64_t rows = 0;
    uint64_t nodes = 0;
    uint64_t nodes_added = 0;
    std::string key;
    std::vector<Field> fields;
    std::vector<std::string> notes;
  };

  static absl::StatusOr<AttributeImport> Begin(Engine& engine, Options options);

  absl::Status Add(std::string_view bytes);

  // Checks the whole file, and then applies it in batches. An error after the first says so.
  absl::StatusOr<Result> Commit(const Cancellation& cancellation);

 private:
  class Source;

  AttributeImport(Engine& engine, Options options)
      : store_(&engine.store()), options_(std::move(options)), memory_(&engine.memory()) {}

  absl::StatusOr<uint64_t> CountNewNodes(const AttributeFile& file, const GraphRecord& graph) const;
  absl::StatusOr<Result> CheckAndApply(const Cancellation& cancellation);
  absl::Status Apply(const AttributeFile& file, const GraphRecord& graph,
                     const Cancellation& cancellation, Result& result);
  std::string KeyOf(const GraphRecord& graph, std::string key) const;

  Store* store_;
  Options options_;
  MemoryReservation memory_;
  absl::Status refusal_;  // The reader would report it as a fault of the file.
  std::deque<std::string> pieces_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ATTRIBUTES_ATTRIBUTE_IMPORT_H_
