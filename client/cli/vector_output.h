#ifndef SNAPGRAPH_CLIENT_CLI_VECTOR_OUTPUT_H_
#define SNAPGRAPH_CLIENT_CLI_VECTOR_OUTPUT_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/status.h"
#include "client/cli/output.h"
#include "client/formats/npy_writer.h"

namespace snapgraph::cli {

// Prints a command's vectors as they arrive, or writes them to a .npy file.
class VectorOutput {
 public:
  using Vector = google::protobuf::RepeatedField<float>;

  // `path` is that of --out.
  static absl::StatusOr<VectorOutput> Open(const std::optional<std::string>& path, bool json);

  // Call it for each message, before its vectors. ABORTED if they are not comparable with the last.
  absl::Status SetSpace(const v1::EmbeddingSpace& space, uint64_t revision);

  // `keys` name the row in a file or a table, where `notes` follow them. `fields` are for JSON.
  absl::Status Add(std::span<const std::string> keys, std::string_view notes, Json fields,
                   const Vector& vector);
  void AddMissing(std::span<const std::string> keys, Json fields);

  absl::Status Finish();

  // Whether a progress bar would stay clear of the results.
  bool leaves_terminal_free() const;

 private:
  VectorOutput(std::string path, std::optional<NpyWriter> file, bool json)
      : path_(std::move(path)), file_(std::move(file)), json_(json) {}

  std::string Dump(Json fields) const;

  std::string path_;
  std::optional<NpyWriter> file_;
  bool json_;
  v1::EmbeddingSpace space_;
  uint64_t revision_ = 0;
  uint64_t missing_ = 0;
  std::optional<size_t> length_;
};

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_VECTOR_OUTPUT_H_
