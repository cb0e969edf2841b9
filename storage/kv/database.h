// The part of RocksDB that the store uses. Only the sources in rocks/ include RocksDB.

#ifndef SNAPGRAPH_STORAGE_KV_DATABASE_H_
#define SNAPGRAPH_STORAGE_KV_DATABASE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "base/cancellation.h"
#include "base/status.h"

namespace rocksdb {
class DB;
class FileSystem;
}  // namespace rocksdb

namespace snapgraph {

enum class Family { kCatalog, kNodes, kIndex, kRows, kReceipts, kResults, kLog };

// The families whose keys begin with a generation.
inline constexpr std::array kGraphFamilies = {Family::kNodes, Family::kIndex, Family::kRows,
                                              Family::kReceipts, Family::kLog};

// Write-backs and compactions yield to queries, but get enough time for writes to go on.
inline constexpr int kBackgroundNiceness = 8;

// How loaded entries are compressed, until a compaction does it as usual for their family.
enum class Packing { kUsual, kNone, kTight };

struct KeyRange {
  std::string begin;
  std::string end;  // Exclusive.
};

struct ReadSettings {
  size_t block_cache_bytes = 0;
  bool direct = false;  // Tables are read past the kernel's page cache.
  // Read-only, it holds every table open, and so stays whole whatever becomes of the directory.
  bool hold_tables = true;
};

struct StoreFormat;

// Thread-safe. It must outlive its views and loaders. A failed checksum is DATA_LOSS, and a full
// disk RESOURCE_EXHAUSTED.
class Database {
 public:
  struct Entry {
    std::string key;
    std::string value;
  };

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

    // The range's first or last entry, if it has any.
    virtual absl::StatusOr<std::optional<Entry>> First(Family family,
                                                       const KeyRange& range) const = 0;
    virtual absl::StatusOr<std::optional<Entry>> Last(Family family,
                                                      const KeyRange& range) const = 0;
  };

  // Writes one family's new entries, straight to table files unless they are few. They are durable
  // and visible, maybe to older views too, once Finish() succeeds. One thread at a time.
  class Loader {
   public:
    virtual ~Loader() = default;
    virtual void SetPacking(Packing /*packing*/) {}                              // Call it first.
    virtual absl::Status Add(std::string_view key, std::string_view value) = 0;  // Keys ascend.
    virtual absl::Status Finish() = 0;
  };

  // One atomic write of any size. A large one goes straight to table files, so that it takes little
  // memory and does not hold up other writes. One thread at a time.
  class BulkWrite {
   public:
    virtual ~BulkWrite() = default;

    // Keys ascend within each family. Without a value, the key is deleted.
    virtual absl::Status Add(Family family, std::string_view key,
                             std::optional<std::string_view> value) = 0;

    // Does the slow part of the commit, and changes nothing.
    virtual absl::Status Prepare() = 0;

    // As Write(), after Prepare().
    virtual absl::Status Commit() = 0;
  };

  struct Change {
    Family family;
    std::string key;
    std::optional<std::string> value;  // Absent to delete the key.
  };

  struct Stats {
    uint64_t table_bytes = 0;
    uint64_t memtable_bytes = 0;
    uint64_t block_cache_bytes = 0;
    uint64_t pending_compaction_bytes = 0;
    uint64_t stalls = 0;  // The times that RocksDB has slowed or stopped writes.
    bool stalled = false;
    bool writable = false;
    uint64_t views = 0;
    uint64_t disk_free_bytes = 0;
    uint64_t disk_bytes = 0;
  };

  // Opens or creates the database in `directory`, or refuses and changes no file: with DATA_LOSS if
  // it lacks a write that had returned, with FAILED_PRECONDITION if it is open elsewhere or its
  // format is not accepted, with RESOURCE_EXHAUSTED if the disk is full. Tests pass a `file_system`
  // that injects faults.
  static absl::StatusOr<std::unique_ptr<Database>> Open(
      const std::filesystem::path& directory, const StoreFormat& format, const ReadSettings& reads,
      const std::shared_ptr<rocksdb::FileSystem>& file_system = nullptr);

  // The same for one that exists, without a change to any file. Several may have it open so.
  static absl::StatusOr<std::unique_ptr<Database>> OpenReadOnly(
      const std::filesystem::path& directory, const StoreFormat& format, const ReadSettings& reads,
      const std::shared_ptr<rocksdb::FileSystem>& file_system = nullptr);

  virtual ~Database() = default;

  // Shows every change that has returned. It is shared, so taking it never waits for the disk.
  virtual std::shared_ptr<const View> Latest() const = 0;

  virtual std::unique_ptr<Loader> NewLoader(Family family) = 0;
  virtual std::unique_ptr<BulkWrite> NewBulkWrite() = 0;

  // Atomic, and synced before it returns. If the log cannot be written, the next Open() may or
  // may not find the changes, so until then all others are refused.
  virtual absl::Status Write(std::span<const Change> changes) = 0;

  // Deletes a range and frees its disk space. Older views may lose it too. On a full disk it frees
  // the files that hold nothing else, and may then fail.
  virtual absl::Status Erase(Family family, const KeyRange& range) = 0;

  // RESOURCE_EXHAUSTED if the disk is nearly full. Writes that stop here leave the log sound, and
  // leave room to drop a graph.
  virtual absl::Status CheckSpace() const = 0;

  // Returns once no view is held that lacks a change made before this call.
  virtual absl::Status AwaitOlderViews(const Cancellation& cancellation) = 0;

  // Returns once no file holds anything that was deleted or overwritten before this call, in these
  // ranges of the graph families. It waits for older views, and rewrites the ranges.
  virtual absl::Status Scrub(std::span<const KeyRange> ranges,
                             const Cancellation& cancellation) = 0;

  // An unused path for a temporary file. What is left there is removed at the next Open().
  virtual std::filesystem::path NewScratchPath() = 0;

  // How many reads the views have made so far.
  virtual uint64_t reads() const = 0;

  virtual bool read_only() const = 0;
  virtual Stats stats() const = 0;

  // Lends out RocksDB's database in a form whose list of live files shows one moment.
  virtual absl::Status LendForBackup(const std::function<absl::Status(rocksdb::DB&)>& copy) = 0;
};

// The format that a new database gets, and what to do about one that has another.
struct StoreFormat {
  struct Found {
    std::string_view name;
    std::filesystem::path directory;
    const Database::View& view;  // Only the first `families` can be read.
    size_t families = 0;
    uint64_t sequence = 0;  // RocksDB's number for the last change.
    bool read_only = false;
  };

  std::string_view name;
  absl::Status (*accept_other)(const Found&) = nullptr;  // It runs before any file changes.
};

// The value stored under `key`, if any.
absl::StatusOr<std::optional<std::string>> ReadValue(const Database::View& view, Family family,
                                                     std::string_view key);

// The varint stored under `key`, or 0 if there is none.
absl::StatusOr<uint64_t> ReadNumber(const Database::View& view, Family family,
                                    std::string_view key);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_KV_DATABASE_H_
