#ifndef SNAPGRAPH_TESTS_SUPPORT_MEMORY_DATABASE_H_
#define SNAPGRAPH_TESTS_SUPPORT_MEMORY_DATABASE_H_

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "base/random_id.h"
#include "storage/kv/database.h"

namespace snapgraph {

// A Database in a map that each write copies. It lets the store run under ThreadSanitizer, which
// cannot see RocksDB's locks, and shows a test what was written.
class MemoryDatabase final : public Database {
 public:
  MemoryDatabase();

  std::shared_ptr<const View> Latest() const override;
  std::unique_ptr<Loader> NewLoader(Family family) override;
  std::unique_ptr<BulkWrite> NewBulkWrite() override;
  absl::Status Write(std::span<const Change> changes) override;
  absl::Status Erase(Family family, const KeyRange& range) override;

  // It has no files to fill or to scrub, and cannot spill an import.
  absl::Status CheckSpace() const override { return absl::OkStatus(); }
  absl::Status AwaitOlderViews(const Cancellation& /*cancellation*/) override {
    return absl::OkStatus();
  }
  absl::Status Scrub(std::span<const KeyRange> /*ranges*/,
                     const Cancellation& /*cancellation*/) override {
    return absl::OkStatus();
  }
  std::filesystem::path NewScratchPath() override {
    return std::filesystem::temp_directory_path() /
           ("snapgraph-scratch-" + std::to_string(RandomId()));
  }
  uint64_t reads() const override { return 0; }
  bool read_only() const override { return false; }
  Stats stats() const override { return {}; }
  absl::Status LendForBackup(const std::function<absl::Status(rocksdb::DB&)>& /*copy*/) override {
    return absl::UnimplementedError("it has no files");
  }

  size_t writes() const;
  std::vector<Change> last_write() const;
  std::vector<Change> last_bulk_write() const;

 private:
  class MapView;

  mutable std::mutex mutex_;
  std::shared_ptr<const MapView> latest_;
  size_t writes_ = 0;
  std::vector<Change> last_write_;
  std::vector<Change> last_bulk_write_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_SUPPORT_MEMORY_DATABASE_H_
