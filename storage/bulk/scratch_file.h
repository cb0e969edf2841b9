#ifndef SNAPGRAPH_STORAGE_BULK_SCRATCH_FILE_H_
#define SNAPGRAPH_STORAGE_BULK_SCRATCH_FILE_H_

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"

namespace snapgraph {

// Bytes that an import sets aside. The last mebibyte stays in memory, so a small import makes no
// file. The file is unlinked as soon as it is open. One thread at a time.
class ScratchFile {
 public:
  explicit ScratchFile(std::filesystem::path path) : path_(std::move(path)) {}

  uint64_t size() const { return written_ + tail_.size(); }

  absl::Status Append(std::span<const std::byte> bytes);

  // Fills `out`, which must lie within what was appended.
  absl::Status Read(uint64_t offset, std::span<std::byte> out) const;

  // Frees its memory and its disk space.
  void Clear() { *this = ScratchFile(path_); }

 private:
  struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  uint64_t written_ = 0;
  std::vector<std::byte> tail_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_SCRATCH_FILE_H_
