#include "storage/kv/rocks/table_writers.h"

#include <rocksdb/options.h>
#include <rocksdb/sst_file_writer.h>

#include <functional>
#include <optional>
#include <system_error>
#include <utility>

#include "storage/kv/rocks/options.h"

namespace snapgraph::rocks {
namespace {

// One family's files, in the scratch directory. It removes those that were not ingested.
class TableFiles {
 public:
  TableFiles(TableTarget& target, rocksdb::Options options)
      : target_(target), options_(std::move(options)) {}
  TableFiles(const TableFiles&) = delete;

  ~TableFiles() {
    writer_.reset();
    std::error_code ignored;  // The next start clears the scratch directory.
    for (const std::string& path : paths_) std::filesystem::remove(path, ignored);
  }

  absl::Status Add(std::string_view key, std::optional<std::string_view> value) {
    constexpr uint64_t kFileBytes = uint64_t{256} << 20;
    if (!writer_) {
      writer_.emplace(rocksdb::EnvOptions(), options_, nullptr, /*invalidate_page_cache=*/false);
      paths_.push_back(target_.NewScratchPath().replace_extension("sst"));
      SG_RETURN_IF_ERROR(target_.Explain(writer_->Open(paths_.back())));
    }
    SG_RETURN_IF_ERROR(target_.Explain(value ? writer_->Put(key, *value) : writer_->Delete(key)));
    return writer_->FileSize() < kFileBytes ? absl::OkStatus() : CloseFile();
  }

  absl::Status CloseFile() {
    if (!writer_) return absl::OkStatus();
    const rocksdb::Status status = writer_->Finish();
    writer_.reset();
    return target_.Explain(status);
  }

  void SetPacking(Packing packing) {
    if (packing == Packing::kUsual) return;
    options_.bottommost_compression =
        packing == Packing::kTight ? rocksdb::kZSTD : rocksdb::kNoCompression;
  }

  const std::vector<std::string>& paths() const { return paths_; }

 private:
  TableTarget& target_;
  rocksdb::Options options_;
  std::optional<rocksdb::SstFileWriter> writer_;
  std::vector<std::string> paths_;
};

// Keeps changes for a plain write while they are few, and from then on hands them all to files.
class FewChanges {
 public:
  using ToFiles = std::function<absl::Status(Family, std::string_view key,
                                             std::optional<std::string_view> value)>;

  FewChanges(size_t most_bytes, ToFiles to_files)
      : most_bytes_(most_bytes), to_files_(std::move(to_files)) {}

  absl::Status Add(Family family, std::string_view key, std::optional<std::string_view> value) {
    bytes_ += key.size() + value.value_or("").size();
    if (bytes_ <= most_bytes_) {
      kept_.push_back({family, std::string(key), std::optional<std::string>(value)});
      return absl::OkStatus();
    }
    for (const Database::Change& change : std::exchange(kept_, {}))
      SG_RETURN_IF_ERROR(to_files_(change.family, change.key, change.value));
    return to_files_(family, key, value);
  }

  const std::vector<Database::Change>& kept() const { return kept_; }

 private:
  const size_t most_bytes_;
  const ToFiles to_files_;
  std::vector<Database::Change> kept_;
  size_t bytes_ = 0;
};

class TableLoader final : public Database::Loader {
 public:
  TableLoader(TableTarget& target, Family family)
      : target_(target),
        family_(family),
        files_(target, LastLevelOptions(target.OptionsOf(family))) {}

  void SetPacking(Packing packing) override { files_.SetPacking(packing); }

  absl::Status Add(std::string_view key, std::string_view value) override {
    return changes_.Add(family_, key, value);
  }

  absl::Status Finish() override {
    if (files_.paths().empty())
      return changes_.kept().empty() ? absl::OkStatus() : target_.Write(changes_.kept());
    SG_RETURN_IF_ERROR(files_.CloseFile());
    // Hiding the files would give them a sequence number, which RocksDB then rewrites every file to
    // remove. No older view reads a new generation's keys.
    return target_.Ingest({{family_, files_.paths()}}, /*hide_from_older_views=*/false);
  }

 private:
  TableTarget& target_;
  const Family family_;
  TableFiles files_;
  FewChanges changes_{kSmallRangeBytes,
                      [this](Family, auto key, auto value) { return files_.Add(key, value); }};
};

class TableBulkWrite final : public Database::BulkWrite {
 public:
  explicit TableBulkWrite(TableTarget& target) : target_(target) {}

  absl::Status Add(Family family, std::string_view key,
                   std::optional<std::string_view> value) override {
    return changes_.Add(family, key, value);
  }

  absl::Status Prepare() override {
    for (auto& [family, files] : files_) SG_RETURN_IF_ERROR(files.CloseFile());
    return absl::OkStatus();
  }

  absl::Status Commit() override {
    if (files_.empty()) return target_.Write(changes_.kept());
    std::map<Family, std::vector<std::string>> paths;
    for (const auto& [family, files] : files_) paths[family] = files.paths();
    return target_.Ingest(paths, /*hide_from_older_views=*/true);
  }

 private:
  static constexpr size_t kPlainWriteBytes = size_t{256} << 10;

  absl::Status AddToFiles(Family family, std::string_view key,
                          std::optional<std::string_view> value) {
    auto found = files_.find(family);
    if (found == files_.end()) {
      rocksdb::Options options = target_.OptionsOf(family);
      // The writer would compress as for the last level, but these files are soon compacted.
      options.bottommost_compression = rocksdb::kDisableCompressionOption;
      found = files_.try_emplace(family, target_, std::move(options)).first;
    }
    return found->second.Add(key, value);
  }

  TableTarget& target_;
  std::map<Family, TableFiles> files_;
  FewChanges changes_{kPlainWriteBytes, std::bind_front(&TableBulkWrite::AddToFiles, this)};
};

}  // namespace

std::unique_ptr<Database::Loader> NewLoader(TableTarget& target, Family family) {
  return std::make_unique<TableLoader>(target, family);
}

std::unique_ptr<Database::BulkWrite> NewBulkWrite(TableTarget& target) {
  return std::make_unique<TableBulkWrite>(target);
}

}  // namespace snapgraph::rocks
