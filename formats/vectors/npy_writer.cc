#include "formats/vectors/npy_writer.h"

#include <bit>
#include <string>

#include "base/text.h"

namespace snapgraph {
namespace {

static_assert(std::endian::native == std::endian::little, "the header declares '<'");

// Version 1.0, padded to 128 bytes whatever the shape, so that it can be written last.
std::string EncodeHeader(uint64_t rows, size_t dim, size_t number_bytes) {
  constexpr size_t kBytes = 128;
  std::string header("\x93NUMPY\x01\x00", 8);
  header += {static_cast<char>(kBytes - 10), '\0'};
  absl::StrAppendFormat(&header, "{'descr': '<f%d', 'fortran_order': False, 'shape': (%d, %d), }",
                        number_bytes, rows, dim);
  header.resize(kBytes - 1, ' ');
  return header + '\n';
}

}  // namespace

absl::StatusOr<NpyWriter> NpyWriter::Create(const std::filesystem::path& path) {
  if (path.extension() != ".npy") {
    return InvalidArgument("%s does not end in .npy; vectors are written in NumPy's format",
                           Quoted(path.string()));
  }
  NpyWriter writer;
  SG_ASSIGN_OR_RETURN(writer.matrix_, OutputFile::Create(path));
  SG_ASSIGN_OR_RETURN(writer.keys_, OutputFile::Create(KeysPath(path)));
  SG_RETURN_IF_ERROR(writer.matrix_->Append(EncodeHeader(0, 0, 0)));
  return writer;
}

absl::Status NpyWriter::AppendRow(std::string_view key, std::span<const std::byte> row,
                                  size_t number_bytes) {
  number_bytes_ = number_bytes;
  ++rows_;
  SG_RETURN_IF_ERROR(matrix_->Append({reinterpret_cast<const char*>(row.data()), row.size()}));
  SG_RETURN_IF_ERROR(keys_->Append(key));
  return keys_->Append("\n");
}

absl::Status NpyWriter::Commit(size_t dim) {
  SG_RETURN_IF_ERROR(matrix_->OverwriteStart(EncodeHeader(rows_, dim, number_bytes_)));
  SG_RETURN_IF_ERROR(keys_->Sync());
  SG_RETURN_IF_ERROR(matrix_->Commit());
  return keys_->Commit();
}

}  // namespace snapgraph
