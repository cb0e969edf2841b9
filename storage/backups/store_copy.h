#ifndef SNAPGRAPH_STORAGE_BACKUPS_STORE_COPY_H_
#define SNAPGRAPH_STORAGE_BACKUPS_STORE_COPY_H_

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "storage/cluster.pb.h"
#include "storage/kv/database.h"

namespace snapgraph {

// Copying a running store's files to another server.

// The files of one moment, which are linked into the scratch directory for as long as this lives.
// One thread at a time.
class StoreFiles {
 public:
  struct Piece {
    std::string file;
    std::string bytes;
  };

  static absl::StatusOr<std::unique_ptr<StoreFiles>> Take(Database& database);

  StoreFiles(const StoreFiles&) = delete;
  ~StoreFiles();

  uint64_t total_bytes() const { return total_bytes_; }
  bool at_end() const { return next_ == files_.size(); }

  // Up to `most` bytes, file after file. Requires that it is not at its end.
  absl::StatusOr<Piece> Read(size_t most);

 private:
  struct File {
    std::string name;
    uint64_t bytes = 0;
  };

  explicit StoreFiles(Database& database)
      : view_(database.Latest()), folder_(database.NewScratchPath()) {}

  const std::shared_ptr<const Database::View> view_;  // Makes a later purge wait for our links.
  const std::filesystem::path folder_;
  std::vector<File> files_;
  uint64_t total_bytes_ = 0;
  size_t next_ = 0;
  uint64_t offset_ = 0;
};

// A database that is put together beside a store's own, to take its place. One thread at a time.
class StoreCopy {
 public:
  // `database` is the folder of the store's own. It removes what is left of an earlier copy.
  explicit StoreCopy(const std::filesystem::path& database);

  // It does not exist until the first Add(), so a backup can be restored into it instead.
  const std::filesystem::path& folder() const { return folder_; }

  absl::Status Add(const std::string& file, std::string_view bytes);

  // Syncs the files, checks their checksums, and returns the copy's place in its cluster's log.
  absl::StatusOr<records::Membership> Finish();

  // Puts a finished copy in place of the database in that folder, which must be closed. A crash
  // leaves the one or the other, or no database.
  static absl::Status Install(const std::filesystem::path& database);

 private:
  absl::Status CloseFile();

  const std::filesystem::path folder_;
  std::string name_;
  std::ofstream file_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BACKUPS_STORE_COPY_H_
