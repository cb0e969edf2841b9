#include "formats/vectors/word2vec_writer.h"

#include <string>

#include "base/text.h"
#include "formats/tables/weights.h"

namespace snapgraph {

absl::StatusOr<Word2VecWriter> Word2VecWriter::Create(const std::filesystem::path& path) {
  Word2VecWriter writer;
  SG_ASSIGN_OR_RETURN(writer.file_, OutputFile::Create(path));
  return writer;
}

absl::Status Word2VecWriter::Append(std::string_view key, std::span<const float> vector) {
  if (key.find_first_of(" \t\v\f") != std::string_view::npos) {
    return InvalidArgument(
        "word2vec's format cannot hold the key %s, which has a blank or is several keys; write "
        "X.npy or X.jsonl instead",
        Quoted(key));
  }
  std::string line(key);
  for (const float value : vector) line.append(" ").append(FormatFloat(value));
  ++rows_;
  return file_->Append(line += '\n');
}

absl::Status Word2VecWriter::Commit(size_t dim) {
  return file_->CommitAfter(absl::StrFormat("%d %d\n", rows_, dim));
}

}  // namespace snapgraph
