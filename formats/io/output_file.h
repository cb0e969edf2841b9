#ifndef SNAPGRAPH_FORMATS_IO_OUTPUT_FILE_H_
#define SNAPGRAPH_FORMATS_IO_OUTPUT_FILE_H_

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

#include "base/status.h"
#include "formats/io/compression.h"

namespace snapgraph {

// A file that appears under its name whole or not at all. Until Commit(), it is written beside that
// name, and a file already there is left alone. A name that ends in .gz or .zst has it packed.
class OutputFile {
 public:
  static absl::StatusOr<std::unique_ptr<OutputFile>> Create(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  // For a program's main(): makes the signals that end it remove its unfinished files first.
  static void CleanUpOnSignals();

  absl::Status Append(std::string_view bytes);
  absl::Status OverwriteStart(std::string_view bytes);  // Not for a packed file.

  // Ends the file and forces it to disk. Files that belong together are all synced before any is
  // committed.
  absl::Status Sync();
  absl::Status Commit();

  // Commit(), with `start` put before all that was appended. That takes a copy of the file.
  absl::Status CommitAfter(std::string_view start);

 private:
  OutputFile(const std::filesystem::path& name, const std::filesystem::path& path,
             std::string_view suffix);
  absl::Status Write(std::string_view bytes);
  absl::Status Pack(std::string_view bytes);
  absl::Status EndPacking();
  absl::Status Check(bool succeeded) const;

  const std::filesystem::path name_;
  const std::filesystem::path path_;  // Where a link of that name leads.
  const std::filesystem::path partial_path_;
  std::FILE* const file_;
  std::unique_ptr<Codec> packer_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_IO_OUTPUT_FILE_H_
