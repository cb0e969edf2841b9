#include "storage/kv/rocks/files/recovery.h"

#include <rocksdb/file_system.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/log.h"
#include "base/text.h"
#include "storage/kv/rocks/files/listing.h"
#include "storage/kv/rocks/files/record_file.h"
#include "storage/kv/rocks/status.h"

namespace snapgraph::rocks {
namespace {

using rocksdb::IOStatus;

class ShortenedFile final : public rocksdb::FSSequentialFileOwnerWrapper {
 public:
  ShortenedFile(std::unique_ptr<rocksdb::FSSequentialFile> file, uint64_t length)
      : FSSequentialFileOwnerWrapper(std::move(file)), left_(length) {}

  IOStatus Read(size_t bytes, const rocksdb::IOOptions& options, rocksdb::Slice* result,
                char* scratch, rocksdb::IODebugContext* debug) override {
    IOStatus status =
        target()->Read(std::min<uint64_t>(bytes, left_), options, result, scratch, debug);
    if (status.ok()) left_ -= result->size();
    return status;
  }

 private:
  uint64_t left_;
};

class ShorteningFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  ShorteningFileSystem(const std::shared_ptr<rocksdb::FileSystem>& inner,
                       std::map<std::string, uint64_t> lengths)
      : FileSystemWrapper(inner), lengths_(std::move(lengths)) {}

  const char* Name() const override { return "snapgraph.Recovery"; }

  IOStatus NewSequentialFile(const std::string& path, const rocksdb::FileOptions& options,
                             std::unique_ptr<rocksdb::FSSequentialFile>* file,
                             rocksdb::IODebugContext* debug) override {
    IOStatus status = target()->NewSequentialFile(path, options, file, debug);
    const auto found = lengths_.find(std::filesystem::path(path).filename());
    if (status.ok() && found != lengths_.end())
      *file = std::make_unique<ShortenedFile>(std::move(*file), found->second);
    return status;
  }

 private:
  const std::map<std::string, uint64_t> lengths_;
};

// Only a log can be cut back: the files that an earlier manifest names may be gone.
absl::Status DamagedFrom(const std::string& name, uint64_t offset, const std::string& cause) {
  absl::Status status = DamagedAtStart(cause);
  if (!IsLog(name)) return status;
  return Error(status.code(),
               "%s. Without either, give up the later writes: copy the store, and in its folder "
               "rocksdb run `truncate -s %d %s` and delete %s and any later log; graphs that those "
               "writes changed may then need importing again",
               status.message(), offset, name, kSyncedLengthsFile);
}

// RocksDB would begin an empty database, and then delete these files as garbage.
absl::Status CheckUnused(const std::set<std::string>& names, const SyncedLengths& synced) {
  const auto shows_use = [](const std::string& name) {
    return IsTable(name) || (IsRecordFile(name) && name != "MANIFEST-000001");
  };
  if (std::ranges::none_of(names, shows_use) &&
      std::ranges::none_of(synced, shows_use, &SyncedLengths::value_type::first)) {
    return absl::OkStatus();
  }
  return DamagedAtStart("the file CURRENT is missing");
}

absl::StatusOr<std::string> CurrentManifest(rocksdb::FileSystem& file_system,
                                            const std::filesystem::path& directory,
                                            const std::set<std::string>& names) {
  std::string name;
  SG_RETURN_IF_ERROR(
      ConvertAtStart(rocksdb::ReadFileToString(&file_system, directory / "CURRENT", &name)));
  absl::StripTrailingAsciiWhitespace(&name);
  if (IsManifest(name) && names.contains(name)) return name;
  return DamagedAtStart("CURRENT names the manifest " + Quoted(name) + ", which is missing");
}

// `synced` is absent if there is no record.
bool IsDamaged(const std::string& name, const RecordFile& file, std::optional<uint64_t> synced) {
  if (!synced) return file.tail > Tail::kUnfinished;
  // A log's record is synced before the next is written, so this holds where `synced` is behind.
  return file.sound_bytes < *synced || (IsLog(name) && file.tail == Tail::kFollowed);
}

}  // namespace

absl::StatusOr<Recovery> PlanRecovery(const std::shared_ptr<rocksdb::FileSystem>& file_system,
                                      const std::filesystem::path& directory) {
  std::vector<std::string> children;
  SG_RETURN_IF_ERROR(ConvertAtStart(file_system->GetChildren(directory, {}, &children, nullptr)));
  const std::set<std::string> names(children.begin(), children.end());
  SyncedLengths synced = ReadSyncedLengths(*file_system, directory).value_or(SyncedLengths());
  if (!names.contains("CURRENT")) {
    SG_RETURN_IF_ERROR(CheckUnused(names, synced));
    return Recovery{.file_system = file_system};
  }
  SG_ASSIGN_OR_RETURN(const std::string manifest, CurrentManifest(*file_system, directory, names));

  // Each start begins a manifest, so a program that keeps no record has left one that is not in it.
  const bool recorded = synced.contains(manifest);
  std::erase_if(synced, [&](const auto& entry) {
    return !recorded || (IsManifest(entry.first) && entry.first != manifest);
  });
  if (!recorded && names.contains("IDENTITY")) {  // Which a backup lacks.
    if (std::ranges::none_of(names, IsLog))
      return DamagedFrom("000001.log", 0, "its log is missing");
    Log(Severity::kWarning, "synced_lengths_unknown",
        {{"cause", "rocksdb/SYNCED is missing, damaged or out of date, as after an upgrade"}});
  }

  std::set<std::string> needed = {manifest};
  std::ranges::copy_if(names, std::inserter(needed, needed.end()), IsLog);
  for (const auto& [name, length] : synced) needed.insert(name);
  std::map<std::string, uint64_t> shortened;
  for (const std::string& name : needed) {
    if (!names.contains(name)) return DamagedFrom(name, 0, name + " is missing");
    SG_ASSIGN_OR_RETURN(const RecordFile file, ScanRecordFile(*file_system, directory / name));
    std::optional<uint64_t> length;
    if (recorded) length = synced.contains(name) ? synced.at(name) : 0;
    if (IsDamaged(name, file, length)) {
      return DamagedFrom(name, file.sound_bytes,
                         absl::StrFormat("%s is sound only up to byte %d", name, file.sound_bytes));
    }
    if (file.tail == Tail::kNone) continue;
    shortened[name] = file.sound_bytes;
    Log(Severity::kInfo, "unfinished_write_dropped", {{"file", name}});
  }
  return Recovery{true, std::move(synced),
                  std::make_shared<ShorteningFileSystem>(file_system, std::move(shortened))};
}

}  // namespace snapgraph::rocks
