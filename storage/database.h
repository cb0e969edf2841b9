// The part of RocksDB that the store uses. No other file includes RocksDB.

#ifndef SNAPGRAPH_STORAGE_DATABASE_H_
#define SNAPGRAPH_STORAGE_DATABASE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "base/status.h"

namespace snapgraph {

enum class Family { kCatalog, kNodes, kIndex, kRows };

// The families whose keys begin with a generation.
inline constexpr std::array kGraphFamilies = {Family::kNodes, Family::kIndex, Family::kRows};

struct KeyRange {
  std::string begin;
  std::string end;  // Exclusive.
};

// Thread-safe. It must outlive its views and loaders. A failed checksum is DATA_LOSS, and a full
// disk RESOURCE_EXHAUSTED.
class Database {
 public:
  // The contents at one moment. Thread-safe.
  class View {
   public:
    using ValueVisitor = absl::FunctionRef<absl::Status(size_t, std::optional<std::string_view>)>;
    using EntryVisitor = absl::FunctionRef<absl::Status(std::string_view, std::string_view)>;

    virtual ~View() = default;

    // Fetches the keys together, and visits each one's index and value in order.
    virtual absl::Status Get(Family family, std::span<const std::string> keys,
                             ValueVisitor visit) const = 0;

    // Visits each key and value in order, without filling the block cache.
    virtual absl::Status Scan(Family family, const KeyRange& range, EntryVisitor visit) const = 0;

    // The first key in the range, if there is one.
    virtual absl::StatusOr<std::optional<std::string>> FirstKey(Family family,
                                                                const KeyRange& range) const = 0;
  };

  // Writes one family's new entries straight to table files, bypassing the log and the memtable.
  // They are durable and visible, to older views too, once Finish() succeeds. One thread at a time.
  class Loader {
   public:
    virtual ~Loader() = default;
    virtual absl::Status Add(std::string_view key, std::string_view value) = 0;  // Keys ascend.
    virtual absl::Status Finish() = 0;
  };

  struct Change {
    Family family;
    std::string key;
    std::optional<std::string> value;  // Absent to delete the key.
  };

  // Opens or creates the database in `directory`. One whose format is not `format` is refused with
  // FAILED_PRECONDITION and left as it is, as is one that another process has open.
  static absl::StatusOr<std::unique_ptr<Database>> Open(const std::filesystem::path& directory,
                                                        std::string_view format,
                                                        size_t block_cache_bytes);
  virtual ~Database() = default;

  virtual std::shared_ptr<const View> NewView() = 0;
  virtual std::unique_ptr<Loader> NewLoader(Family family) = 0;

  // Atomic, and synced before it returns. After a failure the changes may or may not be present.
  virtual absl::Status Write(std::span<const Change> changes) = 0;

  // Deletes a range and frees its disk space. Older views may lose it too.
  virtual absl::Status Erase(Family family, const KeyRange& range) = 0;

  // An unused path for a temporary file. What is left there is removed at the next Open().
  virtual std::filesystem::path NewScratchPath() = 0;

  // How many reads the views have made so far.
  virtual uint64_t reads() const = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_DATABASE_H_
