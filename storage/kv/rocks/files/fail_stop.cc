#include "storage/kv/rocks/files/fail_stop.h"

#include <rocksdb/file_system.h>
#include <rocksdb/listener.h>
#include <rocksdb/options.h>

#include <filesystem>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "base/log.h"
#include "storage/kv/rocks/files/appended_file.h"
#include "storage/kv/rocks/files/listing.h"
#include "storage/kv/rocks/status.h"

namespace snapgraph::rocks {
namespace {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

// Runs a change unless the files are frozen. If it is `vital`, its failure freezes them.
IOStatus Attempt(std::atomic<bool>& frozen, bool vital, absl::FunctionRef<IOStatus()> change) {
  if (frozen) return IOStatus::IOError("the store takes no changes until it is opened again");
  IOStatus status = change();
  if (vital && !status.ok()) frozen = true;
  return status;
}

class VitalFile final : public AppendedFile {
 public:
  VitalFile(std::unique_ptr<rocksdb::FSWritableFile> file, std::atomic<bool>& frozen)
      : AppendedFile(std::move(file)), frozen_(frozen) {}

 private:
  IOStatus AroundAppend(size_t /*bytes*/, Operation append) override {
    return Attempt(frozen_, true, append);
  }
  IOStatus AroundSync(Operation sync) override { return Attempt(frozen_, true, sync); }

  std::atomic<bool>& frozen_;
};

// To RocksDB, a flush without room is a hard error, and version 7.8 never quite recovers from one:
// its next ingestion aborts. A retryable error is soft.
class TableFile final : public AppendedFile {
 public:
  using AppendedFile::AppendedFile;

 private:
  IOStatus Soften(IOStatus status) {
    const bool is_flush =
        GetIOPriority() == rocksdb::Env::IO_HIGH || GetIOPriority() == rocksdb::Env::IO_USER;
    if (!is_flush || !status.IsNoSpace()) return status;
    status = IOStatus::IOError(kNoRoomToFlush);
    status.SetRetryable(true);
    return status;
  }

  IOStatus AroundAppend(size_t /*bytes*/, Operation append) override { return Soften(append()); }
  IOStatus AroundSync(Operation sync) override { return Soften(sync()); }
};

class FreezingFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  FreezingFileSystem(const std::shared_ptr<rocksdb::FileSystem>& inner, std::atomic<bool>& frozen)
      : FileSystemWrapper(inner), frozen_(frozen) {}

  const char* Name() const override { return "snapgraph.FailStop"; }

  IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           IODebugContext* debug) override {
    const std::string name = std::filesystem::path(path).filename();
    const bool vital = IsRecordFile(name) || name.ends_with(".dbtmp");
    IOStatus status = Attempt(
        frozen_, vital, [&] { return target()->NewWritableFile(path, options, file, debug); });
    if (status.ok() && vital) *file = std::make_unique<VitalFile>(std::move(*file), frozen_);
    if (status.ok() && IsTable(name)) *file = std::make_unique<TableFile>(std::move(*file));
    return status;
  }

  IOStatus RenameFile(const std::string& from, const std::string& to, const IOOptions& options,
                      IODebugContext* debug) override {
    return Attempt(frozen_, to.ends_with("CURRENT"),
                   [&] { return target()->RenameFile(from, to, options, debug); });
  }

  IOStatus DeleteFile(const std::string& path, const IOOptions& options,
                      IODebugContext* debug) override {
    return Attempt(frozen_, false, [&] { return target()->DeleteFile(path, options, debug); });
  }

 private:
  std::atomic<bool>& frozen_;
};

// Also catches what fails in a write outside those files, such as the sync of their directory.
class Listener final : public rocksdb::EventListener {
 public:
  Listener(std::atomic<bool>& frozen, std::atomic<bool>& paused)
      : frozen_(frozen), paused_(paused) {}

  void OnBackgroundError(rocksdb::BackgroundErrorReason reason, rocksdb::Status* error) override {
    Log(Severity::kError, "store_failed", {{"error", error->ToString()}});
    Note(reason, *error);
  }

  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason reason, rocksdb::Status error,
                            bool* auto_recovery) override {
    Note(reason, error);
    // RocksDB would resume once 64 MB are free, which on a small disk may be never.
    if (frozen_ || paused_) *auto_recovery = false;
  }

  void OnErrorRecoveryEnd(const rocksdb::BackgroundErrorRecoveryInfo& info) override {
    if (info.new_bg_error.ok()) paused_ = false;
  }

 private:
  void Note(rocksdb::BackgroundErrorReason reason, const rocksdb::Status& error) {
    using enum rocksdb::BackgroundErrorReason;
    // Despite their names, kFlushNoWAL is a failure of the table, and kFlush one of the log.
    if (reason == kFlushNoWAL && IsNoRoomToFlush(error)) {
      paused_ = true;
    } else if (reason != kCompaction) {
      frozen_ = true;
    }
  }

  std::atomic<bool>& frozen_;
  std::atomic<bool>& paused_;
};

}  // namespace

FailStop::FailStop(const std::shared_ptr<rocksdb::FileSystem>& file_system,
                   rocksdb::DBOptions& options)
    : env_(rocksdb::NewCompositeEnv(std::make_shared<FreezingFileSystem>(file_system, frozen_))) {
  options.env = env_.get();
  options.max_bgerror_resume_count = 0;  // ResumeIfNeeded() does that.
  options.listeners.push_back(std::make_shared<Listener>(frozen_, paused_));
}

FailStop::~FailStop() = default;

absl::Status FailStop::ResumeIfNeeded(absl::FunctionRef<absl::Status()> resume) {
  const std::lock_guard lock(resume_mutex_);
  return paused_ ? resume() : absl::OkStatus();
}

absl::Status FailStop::Check() const {
  if (!frozen_) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      "the store's disk is full or failing, and takes no writes; mend that and restart the "
      "server, after which the write that met the fault may or may not be present");
}

}  // namespace snapgraph::rocks
