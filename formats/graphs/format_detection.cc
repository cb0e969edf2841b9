#include "formats/graphs/format_detection.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <regex>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "formats/graphs/edge_lists/export_format.h"
#include "formats/graphs/matrices/matrix_table.h"
#include "formats/graphs/matrices/metis_header.h"
#include "formats/graphs/numbered_nodes.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {
namespace {

constexpr size_t kHeadLines = 1000;
constexpr size_t kMaxTitleLines = 20;

// Visits the lines after the skipped ones, without the blanks around them, while `visit` is true.
void VisitHead(std::string_view text, const EdgeListOptions& options,
               absl::FunctionRef<bool(std::string_view)> visit) {
  for (uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    if (number > options.skip_lines && !visit(TrimBlanks(line))) return;
  }
}

// Each line's end is cut off, since std::regex takes stack for every character.
bool StartsLike(std::string_view line, const std::regex& pattern) {
  line = line.substr(0, 200);
  return std::regex_search(line.begin(), line.end(), pattern,
                           std::regex_constants::match_continuous);
}

struct RowShapes {
  size_t widths = 0;  // The number of different row widths.
  bool whole_numbers = true;
};

RowShapes ShapesOf(const FileHead& head, const EdgeListOptions& options) {
  std::vector<std::string_view> lines = ContentLines(head.text, options);
  if (!head.whole && lines.size() > 1) lines.pop_back();  // It may be cut short.
  std::set<size_t> widths;
  RowShapes shapes;
  for (std::string_view line : lines) {
    size_t width = 0;
    for (std::string_view word; !(word = TakeWord(line)).empty(); ++width)
      shapes.whole_numbers &= ParseCount(word).has_value();
    widths.insert(width);
  }
  shapes.widths = widths.size();
  return shapes;
}

struct MetisFit {
  bool mirrored = false;  // Edges were seen at both their ends, and none at only one.
  bool counted = false;   // The header's count of edges is right, or cannot be checked yet.
};

// METIS has no mark of its own, but an edge list is most unlikely to keep its rules by chance.
MetisFit FitMetis(const FileHead& head, const EdgeListOptions& options) {
  std::string_view text = head.text;
  if (!head.whole) text = text.substr(0, text.find_last_of("\r\n") + 1);
  std::optional<MetisHeader> header;
  absl::flat_hash_set<std::pair<uint64_t, uint64_t>> unanswered;
  uint64_t node = 0;
  uint64_t answered = 0;
  uint64_t loops = 0;
  const auto note = [&](uint64_t other, std::string_view) {
    if (other > node) unanswered.emplace(node, other);
    if (other < node && unanswered.erase({other, node}) == 0) return absl::UnknownError("");
    answered += other < node ? 1 : 0;
    loops += other == node ? 1 : 0;
    return absl::OkStatus();
  };
  bool fits = true;
  VisitHead(text, options, [&](std::string_view line) {
    if (line.starts_with('%') || (line.empty() && (!header || node == header->nodes))) return true;
    if (header) return fits = ++node <= header->nodes && header->ReadRow(line, note).ok();
    const absl::StatusOr<MetisHeader> parsed = MetisHeader::Parse(line);
    if (parsed.ok()) header = *parsed;
    return parsed.ok();
  });
  if (!header || !fits || answered == 0) return {};
  return {std::ranges::none_of(unanswered, [&](const auto& edge) { return edge.second <= node; }),
          !head.whole || (unanswered.empty() && answered + loops == header->edges)};
}

// A node-link file is one object, and its lists make it long. A log has a small one on each line.
std::string_view JsonFormat(std::span<const std::string_view> lines) {
  static const std::regex object(R"(\{\s*("[^"]*"\s*:|$))");
  static const std::regex objects(R"(\[\s*(\{\s*("|$)|$))");
  if (StartsLike(lines[0], objects)) return "node-link";  // Whose reader says what to do.
  if (!StartsLike(lines[0], object)) return "";
  const bool starts_another = lines.size() > 1 && lines[1].starts_with('{');
  const bool has_graph = std::ranges::any_of(
      std::array{"\"nodes\"", "\"links\"", "\"edges\""},
      [&](const char* key) { return lines[0].find(key) != std::string_view::npos; });
  return lines[0].ends_with('}') && (starts_another || !has_graph) ? "jsonl" : "node-link";
}

// An export's keys may look like any format. If its header is bad, the reader reports that.
bool IsExport(std::span<const std::string_view> lines) {
  if (lines.empty()) return false;
  const auto header = ParseExportHeader(lines[0]);
  return !header.ok() || header->has_value();
}

}  // namespace

std::vector<std::string_view> ContentLines(std::string_view text, const EdgeListOptions& options) {
  std::vector<std::string_view> lines;
  VisitHead(text, options, [&](std::string_view line) {
    if (!line.empty() && !HasCommentMark(line, options)) lines.push_back(line);
    return lines.size() < kHeadLines;
  });
  return lines;
}

size_t FindDictionary(std::string_view line) {
  if (!line.ends_with('}')) return std::string_view::npos;
  for (size_t start = 1; (start = line.find('{', start)) != std::string_view::npos; ++start) {
    const std::string_view rest = line.substr(start + 1);
    const bool opens = rest == "}" || rest[0] == '\'' || rest[0] == '"' || rest.starts_with("u'");
    if (opens && std::string_view(" \t,;|").find(line[start - 1]) != std::string_view::npos)
      return start;
  }
  return std::string_view::npos;
}

std::string_view DeclaredFormat(std::string_view text, const EdgeListOptions& options) {
  constexpr auto kAnyCase = std::regex::icase;
  static const std::regex banner(R"(%+\s*MatrixMarket)", kAnyCase);
  static const std::regex xml(R"(<(\?xml|graphml[\s>]|graphml$|!--|!DOCTYPE))");
  static const std::regex pajek(R"(\*(network|vertices)(\s|$))", kAnyCase);
  static const std::regex vertices(R"(\*vertices\s+\d)", kAnyCase);
  static const std::regex gml(R"(((creator|version|comment)\s+("[^"]*"|\S+)\s+)*graph\s*\[)",
                              kAnyCase);
  static const std::regex gml_preamble(R"((creator|version|comment)\s)", kAnyCase);
  std::string_view format;
  size_t comments = 0;
  VisitHead(text, options, [&](std::string_view line) {
    if (StartsLike(line, banner)) format = "mtx";
    // NetworkX writes the date in the second line of an adjacency list.
    if (++comments == 2 && line.starts_with("# GMT ")) format = "adjlist";
    return format.empty() && comments < kHeadLines &&
           (line.empty() || line[0] == '#' || line[0] == '%');
  });
  const std::vector<std::string_view> lines = ContentLines(text, options);
  if (!format.empty() || lines.empty() || IsExport(lines)) return format;
  if (StartsLike(lines[0], xml)) return "graphml";
  if (const std::string_view json = JsonFormat(lines); !json.empty()) return json;
  const auto counts_vertices = [](auto line) { return StartsLike(line, vertices); };
  if (StartsLike(lines[0], pajek) ||
      std::ranges::any_of(lines | std::views::take(kMaxTitleLines), counts_vertices))
    return "pajek";
  const auto graph = std::ranges::find_if_not(
      lines, [](auto line) { return StartsLike(line, gml_preamble) && !StartsLike(line, gml); });
  if (graph != lines.end() &&
      StartsLike(
          std::string(graph->substr(0, 200)) + (graph + 1 == lines.end() ? ' ' : graph[1][0]), gml))
    return "gml";
  if (FindDictionary(lines[0]) != std::string_view::npos && options.columns.empty())
    return "networkx";
  return "";
}

absl::StatusOr<std::string_view> DetectFormat(const FileHead& head,
                                              const EdgeListOptions& options) {
  static const std::map<std::string, std::string_view> by_extension = {
      {".json", "node-link"}, {".jsonl", "jsonl"},     {".ndjson", "jsonl"},
      {".mtx", "mtx"},        {".metis", "metis"},     {".paj", "pajek"},
      {".gml", "gml"},        {".graphml", "graphml"}, {".adjlist", "adjlist"}};
  static const std::set<std::string> unread = {".col", ".dimacs", ".dot", ".gdf",
                                               ".gv",  ".lgl",    ".sif", ".tgf"};
  if (head.text.size() > 262 && head.text.substr(257, 5) == "ustar" && head.text.find('\0') < 257)
    return InvalidArgument("this is a tar archive; unpack it");
  if (const std::string_view declared = DeclaredFormat(head.text, options); !declared.empty())
    return declared;
  const std::vector<std::string_view> lines = ContentLines(head.text, options);
  if (!options.columns.empty() || IsExport(lines)) return "edges";
  const std::string extension = options.has_header ? "" : head.extension;
  if (unread.contains(extension)) {
    return InvalidArgument(
        "%s files are not read; save the graph as GraphML or CSV, or if this is an edge list, pass "
        "--format edges",
        head.extension);
  }
  if (const auto found = by_extension.find(extension); found != by_extension.end()) {
    const bool entries_only = found->second == "mtx" && options.skip_lines > 0;
    if (!entries_only) return found->second;
  }
  static const std::regex ucinet(R"(dl($|[\s,]+(n[rcm]?\s*=|n\s+\d)))", std::regex::icase);
  if (!lines.empty() && StartsLike(lines[0], ucinet)) {
    return InvalidArgument(
        "UCINET's DL files are not read; save the graph as Pajek or CSV, or read its pairs with "
        "--format edges and pass over the lines above them with --skip N");
  }
  const MatrixFit matrix = FitMatrix(lines, head.whole && lines.size() < kHeadLines, options);
  if (matrix == MatrixFit::kSure) return "matrix";
  if (matrix == MatrixFit::kPossible) {
    return InvalidArgument(
        "this may be an adjacency matrix or an edge list; say which with --format matrix or "
        "--format edges");
  }
  if (options.separator || options.has_header) return "edges";

  const MetisFit metis = FitMetis(head, options);
  const RowShapes shapes = ShapesOf(head, options);
  const bool ragged = shapes.whole_numbers && shapes.widths > 1;
  if (head.extension == ".graph" && (metis.mirrored || (ragged && !options.unweighted)))
    return "metis";
  if (metis.mirrored && metis.counted) {
    if (ragged) return "metis";
    return InvalidArgument(
        "this may be a METIS graph or an edge list; say which with --format metis or --format "
        "edges");
  }
  if (shapes.whole_numbers && shapes.widths > 2) {
    return InvalidArgument(
        "the rows differ in length, so each may be a node and its neighbours; say what they are "
        "with --format adjlist, --format metis or --format edges");
  }
  return "edges";
}

}  // namespace snapgraph
