#include "storage/backups/store_copy.h"

#include <fcntl.h>
#include <rocksdb/db.h>
#include <rocksdb/file_system.h>
#include <rocksdb/metadata.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "storage/kv/rocks/files/listing.h"
#include "storage/kv/rocks/status.h"
#include "storage/local/membership.h"
#include "storage/migration/formats.h"

namespace snapgraph {
namespace {

std::filesystem::path Beside(const std::filesystem::path& database, const char* suffix) {
  return database.string() + suffix;
}

absl::Status CopyFailed(const std::filesystem::path& path, const std::error_code& error) {
  if (!error) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted,
               "cannot write %s (%s); check the disk's free space and its owner",
               Quoted(path.string()), error.message());
}

std::error_code LastError() { return {errno, std::generic_category()}; }

}  // namespace

absl::StatusOr<std::unique_ptr<StoreFiles>> StoreFiles::Take(Database& database) {
  std::unique_ptr<StoreFiles> taken(new StoreFiles(database));
  const auto link_files = [&](rocksdb::DB& db) -> absl::Status {
    std::vector<rocksdb::LiveFileStorageInfo> files;
    SG_RETURN_IF_ERROR(rocks::Convert(db.GetLiveFilesStorageInfo({}, &files)));
    std::error_code error;
    std::filesystem::create_directory(taken->folder_, error);
    for (const rocksdb::LiveFileStorageInfo& file : files) {
      if (error) break;
      const std::filesystem::path link = taken->folder_ / file.relative_filename;
      if (file.replacement_contents.empty()) {
        std::filesystem::create_hard_link(file.directory + "/" + file.relative_filename, link,
                                          error);
      } else if (!(std::ofstream(link) << file.replacement_contents << std::flush)) {
        error = LastError();
      }
      taken->files_.push_back({file.relative_filename, file.size});
      taken->total_bytes_ += file.size;
    }
    return CopyFailed(taken->folder_, error);
  };
  SG_RETURN_IF_ERROR(database.LendForBackup([&](rocksdb::DB& db) -> absl::Status {
    SG_RETURN_IF_ERROR(rocks::Convert(db.DisableFileDeletions()));
    absl::Status status = link_files(db);
    status.Update(rocks::Convert(db.EnableFileDeletions(/*force=*/false)));
    return status;
  }));
  return taken;
}

StoreFiles::~StoreFiles() {
  std::error_code ignored;  // The next start clears the scratch directory.
  std::filesystem::remove_all(folder_, ignored);
}

absl::StatusOr<StoreFiles::Piece> StoreFiles::Read(size_t most) {
  const File& file = files_[next_];
  Piece piece{file.name, std::string(std::min<uint64_t>(most, file.bytes - offset_), '\0')};
  std::ifstream stream(folder_ / file.name, std::ios::binary);
  if (!stream.seekg(static_cast<std::streamoff>(offset_))
           .read(piece.bytes.data(), std::ssize(piece.bytes)))
    return Error(absl::StatusCode::kDataLoss, "the store's file %s cannot be read", file.name);
  offset_ += piece.bytes.size();
  if (offset_ == file.bytes) {
    ++next_;
    offset_ = 0;
  }
  return piece;
}

StoreCopy::StoreCopy(const std::filesystem::path& database) : folder_(Beside(database, ".copy")) {
  std::error_code ignored;  // Writing the copy reports it.
  for (const char* suffix : {".copy", ".copy.partial", ".old"})
    std::filesystem::remove_all(Beside(database, suffix), ignored);
}

absl::Status StoreCopy::CloseFile() {
  if (!file_.is_open()) return absl::OkStatus();
  file_.close();
  return CopyFailed(folder_ / name_, file_ ? std::error_code() : LastError());
}

absl::Status StoreCopy::Add(const std::string& file, std::string_view bytes) {
  if (file != name_) {
    if (file.empty() || file.starts_with('.') || file.find('/') != std::string::npos)
      return InvalidArgument("%s is not the name of a store's file", Quoted(file));
    SG_RETURN_IF_ERROR(CloseFile());
    std::error_code error;
    std::filesystem::create_directory(folder_, error);
    SG_RETURN_IF_ERROR(CopyFailed(folder_, error));
    name_ = file;
    file_.open(folder_ / name_, std::ios::binary);
  }
  return CopyFailed(folder_ / name_,
                    file_.write(bytes.data(), std::ssize(bytes)) ? std::error_code() : LastError());
}

absl::StatusOr<records::Membership> StoreCopy::Finish() {
  SG_RETURN_IF_ERROR(CloseFile());
  const int folder = open(folder_.c_str(), O_RDONLY | O_CLOEXEC);
  const std::error_code error =
      folder >= 0 && syncfs(folder) == 0 ? std::error_code() : LastError();
  if (folder >= 0) close(folder);
  SG_RETURN_IF_ERROR(CopyFailed(folder_, error));

  SG_ASSIGN_OR_RETURN(
      const auto database,
      OpenInCurrentFormat(folder_, /*read_only=*/true,
                          {.block_cache_bytes = size_t{8} << 20, .hold_tables = false}));
  SG_RETURN_IF_ERROR(
      database->LendForBackup([](rocksdb::DB& db) { return rocks::Convert(db.VerifyChecksum()); }));
  SG_ASSIGN_OR_RETURN(const auto membership, ReadMembership(*database));
  return membership.value_or(records::Membership());
}

absl::Status StoreCopy::Install(const std::filesystem::path& database) {
  std::error_code error;
  std::filesystem::rename(database, Beside(database, ".old"), error);
  if (!error) std::filesystem::rename(Beside(database, ".copy"), database, error);
  rocks::SyncParents(database);
  if (!error) std::filesystem::remove_all(Beside(database, ".old"), error);
  return CopyFailed(database, error);
}

}  // namespace snapgraph
