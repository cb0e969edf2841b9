#include "formats/tables/key_list.h"

#include "base/text.h"
#include "formats/io/line_reader.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {

absl::Status ReadKeyList(const std::string& path, const std::string& encoding,
                         absl::FunctionRef<absl::Status(std::string_view)> sink) {
  SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path, encoding));

  while (true) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, lines.Next());
    if (!line) return absl::OkStatus();
    const std::string_view key = TrimBlanks(*line);
    if (!key.empty()) SG_RETURN_IF_ERROR(sink(key));
  }
}

absl::Status NoKeysIn(const std::string& path) {
  return InvalidArgument("%s: found no keys; put one on each line",
                         path == "-" ? "standard input" : Printable(path));
}

}  // namespace snapgraph
