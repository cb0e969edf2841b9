#ifndef SNAPGRAPH_CLIENT_FORMATS_EDGE_LIST_H_
#define SNAPGRAPH_CLIENT_FORMATS_EDGE_LIST_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "client/formats/edge_layout.h"
#include "client/formats/field_splitter.h"
#include "client/formats/line_reader.h"

namespace snapgraph {

// Streams the edges of a delimited text file, in constant memory. An error about the file names
// it, the line and the remedy.
class EdgeListReader {
 public:
  // The keys are valid, and have their kinds' prefixes. The weight is finite and at least 0.
  using Sink = absl::FunctionRef<absl::Status(std::string_view source, std::string_view target,
                                              float weight)>;

  // Works out the layout. The path "-" is standard input.
  static absl::StatusOr<EdgeListReader> Open(const std::string& path, EdgeListOptions options);

  // The same for a pipe whose rows should be acted on as they come. The layout is worked out from
  // the first to arrive, and ReadAll() calls `on_idle` before it waits for more.
  static absl::StatusOr<EdgeListReader> OpenLive(const std::string& path, EdgeListOptions options,
                                                 std::function<absl::Status()> on_idle);

  const EdgeLayout& layout() const { return layout_; }
  std::optional<double> fraction_read() const { return lines_.fraction_read(); }

  // An INVALID_ARGUMENT that names the file and the line of the last edge.
  absl::Status ErrorHere(std::string_view message) const {
    return lines_.ErrorAt(lines_.line_number(), message);
  }

  // Passes on every edge, up to the first error. A file without any is an error. Call it once.
  absl::Status ReadAll(Sink sink);

 private:
  struct Edge {
    std::string_view source;
    std::string_view target;
    float weight = 1;
  };

  EdgeListReader(LineReader lines, EdgeListOptions options, EdgeLayout layout);

  absl::Status CheckComment(std::string_view line);
  absl::Status SplitRow(std::string_view line);
  absl::StatusOr<Edge> ParseEdge();

  LineReader lines_;
  EdgeListOptions options_;
  EdgeLayout layout_;
  FieldSplitter splitter_;
  std::string joined_;  // A row that spans lines.
  std::string source_;  // The keys, where they need a prefix.
  std::string target_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_FORMATS_EDGE_LIST_H_
