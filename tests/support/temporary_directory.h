#ifndef SNAPGRAPH_TESTS_SUPPORT_TEMPORARY_DIRECTORY_H_
#define SNAPGRAPH_TESTS_SUPPORT_TEMPORARY_DIRECTORY_H_

#include <filesystem>
#include <string>
#include <string_view>

namespace snapgraph {

class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  const std::filesystem::path& path() const { return path_; }

  // Writes a file here, and returns its path.
  std::string Write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_SUPPORT_TEMPORARY_DIRECTORY_H_
