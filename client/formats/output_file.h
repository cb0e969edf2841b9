#ifndef SNAPGRAPH_CLIENT_FORMATS_OUTPUT_FILE_H_
#define SNAPGRAPH_CLIENT_FORMATS_OUTPUT_FILE_H_

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

// A file that appears under its name whole or not at all. Until Commit(), it is written beside that
// name, and a file already there is left alone.
class OutputFile {
 public:
  static absl::StatusOr<std::unique_ptr<OutputFile>> Create(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  // For a program's main(): makes the signals that end it remove its unfinished files first.
  static void CleanUpOnSignals();

  absl::Status Append(std::string_view bytes);
  absl::Status OverwriteStart(std::string_view bytes);

  // Forces the bytes to disk. Files that belong together are all synced before any is committed.
  absl::Status Sync();
  absl::Status Commit();

 private:
  explicit OutputFile(const std::filesystem::path& path);
  absl::Status Check(bool succeeded) const;

  const std::filesystem::path path_;
  const std::filesystem::path partial_path_;
  std::FILE* const file_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_FORMATS_OUTPUT_FILE_H_
