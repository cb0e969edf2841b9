#include "client/cli/output/vectors.h"

#include <unistd.h>

#include <filesystem>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "formats/tables/weights.h"

namespace snapgraph::cli {
namespace {

std::string Join(const VectorOutput::Vector& vector, const char* separator) {
  return absl::StrJoin(vector, separator,
                       [](std::string* out, float value) { *out += FormatFloat(value); });
}

std::string PrintableCells(std::span<const std::string> cells) {
  return absl::StrJoin(cells, "\t",
                       [](std::string* out, const std::string& cell) { *out += Printable(cell); });
}

}  // namespace

absl::StatusOr<VectorOutput> VectorOutput::Open(const std::optional<std::string>& path, bool json) {
  VectorOutput output(json);
  if (!path) return output;
  output.path_ = path;
  const std::string extension = InnerExtension(*path);
  if (extension == ".npy") {
    SG_ASSIGN_OR_RETURN(output.npy_, NpyWriter::Create(*path));
    SG_ASSIGN_OR_RETURN(
        output.npy_meta_,
        OutputFile::Create(std::filesystem::path(*path).replace_extension(".meta.json")));
  } else if (extension == ".vec" || extension == ".emb" || extension == ".w2v" ||
             extension == ".txt") {
    SG_ASSIGN_OR_RETURN(output.word2vec_, Word2VecWriter::Create(*path));
  } else if (extension == ".jsonl" || extension == ".ndjson") {
    SG_ASSIGN_OR_RETURN(output.json_lines_, OutputFile::Create(*path));
  } else {
    return InvalidArgument(
        "%s names no format for vectors; end it in .npy, in .vec for word2vec's text, or in .jsonl",
        Quoted(*path));
  }
  return output;
}

bool VectorOutput::leaves_terminal_free() const { return path_ || isatty(STDOUT_FILENO) == 0; }

absl::Status VectorOutput::SetSpace(const v1::EmbeddingSpace& space, uint64_t revision) {
  if (revision_ != 0 && space.fingerprint() != space_.fingerprint()) {
    return absl::AbortedError(
        "the graph changed size or the model was replaced meanwhile, so the vectors are not "
        "comparable; run again, or pin --scale");
  }
  space_ = space;
  revision_ = revision;
  return absl::OkStatus();
}

std::string VectorOutput::Dump(Json fields) const {
  fields.update(
      {{"revision", revision_}, {"scale", space_.scale()}, {"fingerprint", space_.fingerprint()}});
  return fields.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string VectorOutput::JsonLine(Json fields, const Vector& vector) const {
  fields["found"] = true;
  std::string line = Dump(std::move(fields));
  // The vector is added as text: the library would print it as doubles.
  if (!vector.empty()) line.insert(line.size() - 1, ",\"vector\":[" + Join(vector, ",") + "]");
  return line;
}

absl::Status VectorOutput::Add(std::span<const std::string> keys, std::string_view notes,
                               Json fields, const Vector& vector) {
  ++rows_;
  length_ = vector.size();
  const std::span values(vector.data(), *length_);
  if (npy_) return npy_->Append(absl::StrJoin(keys, "\t"), values);
  if (word2vec_) return word2vec_->Append(absl::StrJoin(keys, "\t"), values);
  if (json_lines_) return json_lines_->Append(JsonLine(std::move(fields), vector) + "\n");
  if (json_) {
    PrintLine(JsonLine(std::move(fields), vector));
  } else {
    const bool both = !notes.empty() && !vector.empty();
    absl::PrintF("%s\t%s%s%s\n", PrintableCells(keys), notes, both ? "\t" : "", Join(vector, " "));
  }
  return absl::OkStatus();
}

void VectorOutput::AddMissing(std::span<const std::string> keys, Json fields,
                              bool newer_than_model) {
  ++missing_;
  if (path_) return;
  fields.update({{"found", false}, {"vector", nullptr}});
  if (newer_than_model) fields["newer_than_model"] = true;
  PrintLine(json_ ? Dump(std::move(fields))
                  : PrintableCells(keys) +
                        (newer_than_model ? "\tnewer than the model" : "\tnot found"));
}

absl::Status VectorOutput::Finish() {
  // With no vectors to write, any earlier file of that name is left as it is.
  if (!path_ || (missing_ > 0 && rows_ == 0)) return absl::OkStatus();
  const size_t dim = length_.value_or(space_.dim());
  if (npy_) {
    SG_RETURN_IF_ERROR(npy_meta_->Append(Dump({{"vectors", rows_}, {"dim", dim}}) + "\n"));
    SG_RETURN_IF_ERROR(npy_meta_->Sync());
    SG_RETURN_IF_ERROR(npy_->Commit(dim));
    SG_RETURN_IF_ERROR(npy_meta_->Commit());
  } else {
    SG_RETURN_IF_ERROR(word2vec_ ? word2vec_->Commit(dim) : json_lines_->Commit());
  }
  const std::string keys = NpyWriter::KeysPath(*path_);
  if (json_) {
    PrintLine(Dump({{"out", *path_},
                    {"keys", npy_ ? keys : *path_},
                    {"vectors", rows_},
                    {"not_found", missing_},
                    {"dim", dim}}));
  } else {
    absl::PrintF("Wrote %s of %d dimensions to %s%s (revision %d, %sfingerprint %s)\n",
                 Count(rows_, "vector"), dim, Printable(*path_),
                 npy_ ? ", and the keys to " + Printable(keys) : "", revision_,
                 space_.scale() > 0 ? absl::StrFormat("scale %.15g, ", space_.scale()) : "",
                 space_.fingerprint());
  }
  return absl::OkStatus();
}

}  // namespace snapgraph::cli
