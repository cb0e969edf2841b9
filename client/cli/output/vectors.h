#ifndef SNAPGRAPH_CLIENT_CLI_OUTPUT_VECTORS_H_
#define SNAPGRAPH_CLIENT_CLI_OUTPUT_VECTORS_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/status.h"
#include "client/cli/output/output.h"
#include "formats/vectors/npy_writer.h"
#include "formats/vectors/word2vec_writer.h"

namespace snapgraph::cli {

// Prints a command's vectors as they arrive, or writes them to a file.
class VectorOutput {
 public:
  using Vector = google::protobuf::RepeatedField<float>;

  static constexpr const char* kOutHelp =
      "Write X.npy with X.keys.txt and X.meta.json, word2vec's X.vec, or X.jsonl, instead of "
      "printing";

  // `path` is that of --out.
  static absl::StatusOr<VectorOutput> Open(const std::optional<std::string>& path, bool json);

  // Call it for each message, before its vectors. ABORTED if they are not comparable with the last.
  absl::Status SetSpace(const v1::EmbeddingSpace& space, uint64_t revision);

  // `keys` name the row in a file or a table, where `notes` follow them. `fields` are for JSON.
  absl::Status Add(std::span<const std::string> keys, std::string_view notes, Json fields,
                   const Vector& vector);
  void AddMissing(std::span<const std::string> keys, Json fields, bool newer_than_model);

  absl::Status Finish();

  // Whether a progress bar would stay clear of the results.
  bool leaves_terminal_free() const;

 private:
  explicit VectorOutput(bool json) : json_(json) {}

  std::string Dump(Json fields) const;
  std::string JsonLine(Json fields, const Vector& vector) const;

  std::optional<std::string> path_;
  // With a path, one of these three writers is set.
  std::optional<NpyWriter> npy_;
  std::optional<Word2VecWriter> word2vec_;
  std::unique_ptr<OutputFile> json_lines_;
  std::unique_ptr<OutputFile> npy_meta_;  // NumPy's header has no room for the vectors' space.
  bool json_;
  v1::EmbeddingSpace space_;
  uint64_t revision_ = 0;
  uint64_t rows_ = 0;
  uint64_t missing_ = 0;
  std::optional<size_t> length_;
};

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_OUTPUT_VECTORS_H_
