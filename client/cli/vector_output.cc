#include "client/cli/vector_output.h"

#include <unistd.h>

#include "absl/strings/str_join.h"
#include "base/text.h"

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
  if (!path) return VectorOutput("", std::nullopt, json);
  SG_ASSIGN_OR_RETURN(NpyWriter file, NpyWriter::Create(*path));
  return VectorOutput(*path, std::move(file), json);
}

bool VectorOutput::leaves_terminal_free() const { return file_ || isatty(STDOUT_FILENO) == 0; }

absl::Status VectorOutput::SetSpace(const v1::EmbeddingSpace& space, uint64_t revision) {
  if (revision_ != 0 && space.fingerprint() != space_.fingerprint()) {
    return absl::AbortedError(
        "the graph changed size meanwhile, so its vectors are not comparable; run again, or pin "
        "--scale");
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

absl::Status VectorOutput::Add(std::span<const std::string> keys, std::string_view notes,
                               Json fields, const Vector& vector) {
  length_ = vector.size();
  if (file_) return file_->Append(absl::StrJoin(keys, "\t"), std::span(vector.data(), *length_));
  if (!json_) {
    const bool both = !notes.empty() && !vector.empty();
    absl::PrintF("%s\t%s%s%s\n", PrintableCells(keys), notes, both ? "\t" : "", Join(vector, " "));
    return absl::OkStatus();
  }
  fields["found"] = true;
  std::string line = Dump(std::move(fields));
  // The vector is added as text: the library would print it as doubles.
  if (!vector.empty()) line.insert(line.size() - 1, ",\"vector\":[" + Join(vector, ",") + "]");
  PrintLine(line);
  return absl::OkStatus();
}

void VectorOutput::AddMissing(std::span<const std::string> keys, Json fields) {
  ++missing_;
  if (file_) return;
  fields.update({{"found", false}, {"vector", nullptr}});
  PrintLine(json_ ? Dump(std::move(fields)) : PrintableCells(keys) + "\tnot found");
}

absl::Status VectorOutput::Finish() {
  // With nothing to write, an earlier file of that name is worth more than an empty one.
  if (!file_ || (missing_ > 0 && file_->rows() == 0)) return absl::OkStatus();
  const size_t dim = length_.value_or(space_.dim());
  SG_RETURN_IF_ERROR(file_->Commit(dim));
  const std::string keys = NpyWriter::KeysPath(path_);
  if (json_) {
    PrintLine(Dump({{"out", path_},
                    {"keys", keys},
                    {"vectors", file_->rows()},
                    {"not_found", missing_},
                    {"dim", dim}}));
  } else {
    absl::PrintF("Wrote %s of %d dimensions to %s, and the keys to %s (revision %d)\n",
                 Count(file_->rows(), "vector"), dim, Printable(path_), Printable(keys), revision_);
  }
  return absl::OkStatus();
}

}  // namespace snapgraph::cli
