#include "storage/kv/rocks/scrub.h"

#include <rocksdb/db.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <set>
#include <thread>
#include <vector>

#include "absl/strings/numbers.h"
#include "storage/kv/rocks/status.h"

namespace snapgraph::rocks {
namespace {

constexpr std::chrono::milliseconds kPollInterval(5);

absl::Status Await(absl::FunctionRef<absl::StatusOr<bool>()> condition, Interruption interruption) {
  while (true) {
    SG_ASSIGN_OR_RETURN(const bool met, condition());
    if (met) return absl::OkStatus();
    SG_RETURN_IF_ERROR(interruption());
    std::this_thread::sleep_for(kPollInterval);
  }
}

// The numbers of the files on disk, such as 12 for 000012.sst.
absl::StatusOr<std::set<uint64_t>> FilesOnDisk(rocksdb::DB& db, std::string_view extension) {
  std::vector<std::string> names;
  SG_RETURN_IF_ERROR(Convert(db.GetEnv()->GetChildren(db.GetName(), &names)));
  std::set<uint64_t> numbers;
  for (const std::filesystem::path name : names) {
    uint64_t number = 0;
    if (name.extension() == extension && absl::SimpleAtoi(name.stem().string(), &number)) {
      numbers.insert(number);
    }
  }
  return numbers;
}

// RocksDB deletes the files that it has itself made obsolete. Others, such as an empty log from
// before the last start, it finds only in a scan of the directory, which this brings about.
absl::Status DeleteStrayFiles(rocksdb::DB& db) {
  SG_RETURN_IF_ERROR(Convert(db.DisableFileDeletions()));
  return Convert(db.EnableFileDeletions(/*force=*/false));
}

// Whether the last level is sure to have a key of the range.
bool ReachesLastLevel(rocksdb::DB& db, rocksdb::ColumnFamilyHandle* family, const KeyRange& range) {
  rocksdb::ColumnFamilyMetaData tables;
  db.GetColumnFamilyMetaData(family, &tables);
  const auto is_inside = [&](const std::string& key) {
    return key >= range.begin && key < range.end;
  };
  return std::ranges::any_of(tables.levels.back().files, [&](const rocksdb::SstFileMetaData& file) {
    return is_inside(file.smallestkey) || is_inside(file.largestkey);
  });
}

absl::Status CompactOnce(rocksdb::DB& db, rocksdb::ColumnFamilyHandle* family,
                         const KeyRange& range, Interruption interruption) {
  std::atomic<bool> cancelled = false;
  rocksdb::CompactRangeOptions options;
  options.exclusive_manual_compaction = false;
  // kForceOptimized would skip the output of a compaction that began under an older snapshot.
  options.bottommost_level_compaction = rocksdb::BottommostLevelCompaction::kForce;
  options.canceled = &cancelled;
  const rocksdb::Slice begin(range.begin);
  const rocksdb::Slice end(range.end);
  auto compaction = std::async(std::launch::async,
                               [&] { return db.CompactRange(options, family, &begin, &end); });
  while (compaction.wait_for(kPollInterval) != std::future_status::ready) {
    if (!interruption().ok()) cancelled = true;
  }
  SG_RETURN_IF_ERROR(interruption());
  return Convert(compaction.get());
}

}  // namespace

absl::Status AwaitSnapshots(rocksdb::DB& db, uint64_t sequence, Interruption interruption) {
  return Await(
      [&] {
        uint64_t oldest = 0;
        db.GetIntProperty(rocksdb::DB::Properties::kOldestSnapshotSequence, &oldest);
        return oldest >= sequence;
      },
      interruption);
}

absl::Status RetireLogs(rocksdb::DB& db, std::span<rocksdb::ColumnFamilyHandle* const> families,
                        uint64_t log, Interruption interruption) {
  SG_RETURN_IF_ERROR(Convert(db.Flush({}, {families.begin(), families.end()})));
  SG_RETURN_IF_ERROR(DeleteStrayFiles(db));
  return Await(
      [&]() -> absl::StatusOr<bool> {
        SG_ASSIGN_OR_RETURN(const std::set<uint64_t> logs, FilesOnDisk(db, ".log"));
        return logs.upper_bound(log) == logs.begin();
      },
      interruption);
}

absl::Status Rewrite(rocksdb::DB& db, rocksdb::ColumnFamilyHandle* family, const KeyRange& range,
                     Interruption interruption) {
  // RocksDB first decides how deep to go, and another compaction may then move keys below that.
  if (!ReachesLastLevel(db, family, range))
    SG_RETURN_IF_ERROR(CompactOnce(db, family, range, interruption));
  return CompactOnce(db, family, range, interruption);
}

absl::Status AwaitObsoleteTables(rocksdb::DB& db, Interruption interruption) {
  // These include files still being written, each of which will become live or be deleted.
  SG_ASSIGN_OR_RETURN(std::set<uint64_t> suspects, FilesOnDisk(db, ".sst"));
  SG_RETURN_IF_ERROR(DeleteStrayFiles(db));
  return Await(
      [&]() -> absl::StatusOr<bool> {
        std::vector<rocksdb::LiveFileMetaData> live;
        db.GetLiveFilesMetaData(&live);
        for (const rocksdb::LiveFileMetaData& file : live) suspects.erase(file.file_number);
        SG_ASSIGN_OR_RETURN(const std::set<uint64_t> present, FilesOnDisk(db, ".sst"));
        std::erase_if(suspects, [&](uint64_t number) { return !present.contains(number); });
        return suspects.empty();
      },
      interruption);
}

}  // namespace snapgraph::rocks
