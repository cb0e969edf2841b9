// The edge list that a graph is exported as. It is plain CSV or TSV to any other program: the
// graph's traits are the title of its last column. docs/exporting.md has the rules.

#ifndef SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EXPORT_FORMAT_H_
#define SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EXPORT_FORMAT_H_

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/status.h"
#include "formats/graphs/graph_sink.h"

namespace snapgraph {

// In the last column, it marks a node as hidden.
inline constexpr std::string_view kHiddenMark = "hidden";

// Writes the rows of an export. Lines end in LF.
class ExportFormat {
 public:
  // Commas for X.csv and tabs for other text; an error for a name that promises another format.
  static absl::StatusOr<ExportFormat> ForPath(const std::filesystem::path& path);

  void AppendHeader(const GraphTraits& traits, std::string& out);  // Call it first.
  void AppendNode(std::string_view key, bool hidden, std::string& out) const;
  void AppendAttributes(const NodeAttributes& node, std::string& out) const;
  void AppendEdge(std::string_view source, std::string_view target, float weight,
                  std::optional<int64_t> time, std::string_view events, std::string& out) const;

 private:
  explicit ExportFormat(char separator) : separator_(separator) {}

  void AppendKey(std::string_view key, std::string& out) const;

  char separator_;
  bool timed_ = false;
};

struct ExportHeader {
  std::string separator;  // A spreadsheet may have changed it.
  GraphTraits traits;
};

// Absent unless `line` is an export's header; an error if it is one that cannot be understood.
absl::StatusOr<std::optional<ExportHeader>> ParseExportHeader(std::string_view line);

// The key that an export's field stands for.
inline std::string_view UnguardKey(std::string_view field) {
  return field.substr(field.starts_with('\'') ? 1 : 0);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EXPORT_FORMAT_H_
