#include "storage/kv/rocks/files/synced_lengths.h"

#include <rocksdb/file_system.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <sstream>
#include <utility>
#include <vector>

#include "storage/kv/keys.h"
#include "storage/kv/rocks/files/appended_file.h"
#include "storage/kv/rocks/files/listing.h"
#include "storage/kv/rocks/status.h"

namespace snapgraph::rocks {
namespace {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

// Each file has one line, which is overwritten in place. A line lies within one disk sector, so a
// power cut cannot tear it, and spare lines are written ahead, so a full disk cannot refuse it.
constexpr size_t kLineBytes = 64;
constexpr size_t kLinesPerPage = 64;
constexpr const char* kSpareLine = "-";

std::string EncodeLine(const std::string& name, uint64_t length) {
  const std::string text = absl::StrFormat("%-29s %16d", name, length);
  return absl::StrFormat("%s %016x\n", text, KeyDigest::Of(text, 0).low);
}

// Thread-safe.
class LengthRecord {
 public:
  LengthRecord(std::shared_ptr<rocksdb::FileSystem> file_system, std::filesystem::path directory)
      : file_system_(std::move(file_system)), directory_(std::move(directory)) {}
  LengthRecord(const LengthRecord&) = delete;
  ~LengthRecord() {
    if (file_) file_->Sync({}, nullptr).PermitUncheckedError();
  }

  IOStatus Begin(const SyncedLengths& known) {
    std::string text;
    for (const auto& [name, length] : known) {
      names_.push_back(name);
      text += EncodeLine(name, length);
    }
    text += AddSpareLines();
    const std::string path = directory_ / kSyncedLengthsFile;
    IOStatus status =
        rocksdb::WriteStringToFile(file_system_.get(), text, path + ".new", /*should_sync=*/true);
    if (status.ok()) status = file_system_->RenameFile(path + ".new", path, {}, nullptr);
    if (status.ok()) status = SyncDirectory(*file_system_, directory_);
    return status.ok() ? file_system_->NewRandomRWFile(path, {}, &file_, nullptr) : status;
  }

  // For a file whose first `length` bytes have just been synced.
  IOStatus Note(const std::string& name, uint64_t length) {
    const std::lock_guard lock(mutex_);
    const bool is_new = LineOf(name) == names_.size();
    IOStatus status = is_new ? AddName(name) : IOStatus::OK();
    if (status.ok()) status = WriteLine(LineOf(name), length);
    // Only a log's later syncs are frequent.
    return status.ok() && (is_new || IsManifest(name)) ? file_->Sync({}, nullptr) : status;
  }

  IOStatus StrikeOut(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const size_t line = LineOf(name);
    if (line == names_.size()) return IOStatus::OK();
    IOStatus status = file_->Write(line * kLineBytes, EncodeLine(kSpareLine, 0), {}, nullptr);
    if (status.ok()) status = file_->Sync({}, nullptr);
    if (status.ok()) names_[line] = kSpareLine;
    return status;
  }

 private:
  size_t LineOf(const std::string& name) const {
    return std::ranges::find(names_, name) - names_.begin();
  }

  // Returns their text.
  std::string AddSpareLines() {
    std::string text;
    do {
      names_.emplace_back(kSpareLine);
      text += EncodeLine(kSpareLine, 0);
    } while (names_.size() % kLinesPerPage != 0);
    return text;
  }

  IOStatus AddName(const std::string& name) {
    IOStatus status = SyncDirectory(*file_system_, directory_);  // The name must last too.
    const size_t line = LineOf(kSpareLine);
    if (status.ok() && line == names_.size())
      status = file_->Write(line * kLineBytes, AddSpareLines(), {}, nullptr);
    if (status.ok()) names_[line] = name;
    return status;
  }

  IOStatus WriteLine(size_t line, uint64_t length) {
    return file_->Write(line * kLineBytes, EncodeLine(names_[line], length), {}, nullptr);
  }

  const std::shared_ptr<rocksdb::FileSystem> file_system_;
  const std::filesystem::path directory_;
  std::mutex mutex_;
  std::unique_ptr<rocksdb::FSRandomRWFile> file_;
  std::vector<std::string> names_;  // By line.
};

class RecordedFile final : public AppendedFile {
 public:
  RecordedFile(std::unique_ptr<rocksdb::FSWritableFile> file, std::string name,
               LengthRecord& record)
      : AppendedFile(std::move(file)), name_(std::move(name)), record_(record) {}

 private:
  IOStatus AroundAppend(size_t bytes, Operation append) override {
    IOStatus status = append();
    if (status.ok()) length_ += bytes;
    return status;
  }

  IOStatus AroundSync(Operation sync) override {
    const uint64_t length = length_;
    const IOStatus status = sync();
    return status.ok() ? record_.Note(name_, length) : status;
  }

  const std::string name_;
  LengthRecord& record_;
  std::atomic<uint64_t> length_ = 0;
};

class RecordingFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  RecordingFileSystem(const std::shared_ptr<rocksdb::FileSystem>& inner,
                      const std::filesystem::path& directory)
      : FileSystemWrapper(inner), record_(inner, directory) {}

  const char* Name() const override { return "snapgraph.SyncedLengths"; }

  LengthRecord& record() { return record_; }

  IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           IODebugContext* debug) override {
    const std::string name = std::filesystem::path(path).filename();
    IOStatus status = target()->NewWritableFile(path, options, file, debug);
    if (status.ok() && IsRecordFile(name))
      *file = std::make_unique<RecordedFile>(std::move(*file), name, record_);
    return status;
  }

  IOStatus DeleteFile(const std::string& path, const IOOptions& options,
                      IODebugContext* debug) override {
    const IOStatus status = record_.StrikeOut(std::filesystem::path(path).filename());
    return status.ok() ? target()->DeleteFile(path, options, debug) : status;
  }

 private:
  LengthRecord record_;
};

}  // namespace

std::optional<SyncedLengths> ReadSyncedLengths(rocksdb::FileSystem& file_system,
                                               const std::filesystem::path& directory) {
  std::string text;
  if (!rocksdb::ReadFileToString(&file_system, directory / kSyncedLengthsFile, &text).ok() ||
      text.empty() || text.size() % (kLinesPerPage * kLineBytes) != 0) {
    return std::nullopt;
  }
  SyncedLengths lengths;
  for (size_t offset = 0; offset < text.size(); offset += kLineBytes) {
    const std::string line = text.substr(offset, kLineBytes);
    std::string name;
    uint64_t length = 0;
    std::istringstream(line) >> name >> length;
    if (line != EncodeLine(name, length)) return std::nullopt;
    if (name != kSpareLine) lengths[name] = length;
  }
  return lengths;
}

absl::StatusOr<std::shared_ptr<rocksdb::FileSystem>> WithSyncedLengths(
    const std::shared_ptr<rocksdb::FileSystem>& inner, const std::filesystem::path& directory,
    const SyncedLengths& known) {
  auto file_system = std::make_shared<RecordingFileSystem>(inner, directory);
  SG_RETURN_IF_ERROR(ConvertAtStart(file_system->record().Begin(known)));
  return file_system;
}

}  // namespace snapgraph::rocks
