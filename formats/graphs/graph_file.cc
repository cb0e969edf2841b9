#include "formats/graphs/graph_file.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "formats/graphs/format_detection.h"
#include "formats/graphs/graph_feed.h"
#include "formats/io/xml_reader.h"

namespace snapgraph {
namespace {

struct GraphFormat {
  std::string_view name;
  std::string_view title;
  absl::Status (*parse)(GraphFeed&);
  std::string_view flags;  // Those that it takes, of the ones that not all formats take.
};

constexpr auto kGraphFormats = std::to_array<GraphFormat>({
    {"edges", "an edge list", ParseEdgeList,
     "--columns --header --separator --comments --skip --time --event --skip-bad-rows"},
    {"jsonl", "JSON Lines", ParseJsonLines,
     "--columns --comments --skip --time --event --skip-bad-rows"},
    {"networkx", "a NetworkX edge list", ParseNetworkx,
     "--weight-from --separator --comments --skip"},
    {"adjlist", "an adjacency list", ParseAdjacencyList, "--separator --comments --skip"},
    {"mtx", "Matrix Market", ParseMatrixMarket, "--skip"},
    {"matrix", "an adjacency matrix", ParseMatrixTable, "--header --separator --comments --skip"},
    {"metis", "METIS", ParseMetis, "--skip"},
    {"pajek", "Pajek", ParsePajek, "--keys-from --skip"},
    {"gml", "GML", ParseGml, "--keys-from --weight-from"},
    {"graphml", "GraphML", ParseGraphml, "--keys-from --weight-from"},
    {"node-link", "node-link JSON", ParseNodeLink, "--keys-from --weight-from"},
});

absl::Status CheckFlags(const GraphFormat& format, const GraphFileOptions& options) {
  const auto given = std::to_array<std::pair<std::string_view, bool>>({
      {"--columns", !options.columns.empty()},
      {"--header", options.has_header.has_value()},
      {"--separator", options.separator.has_value()},
      {"--comments", options.comment_marks.has_value()},
      {"--skip", options.skip_lines > 0},
      {"--time", !options.time.empty() && options.time != kNoColumn},
      {"--event", !options.event.empty() || options.needs_events},
      {"--skip-bad-rows", options.skip_bad_rows},
      {"--keys-from", !options.keys_from.empty()},
      {"--weight-from", !options.weight_from.empty()},
  });
  for (const auto& [flag, is_given] : given) {
    if (!is_given || format.flags.find(flag) != std::string_view::npos) continue;
    return InvalidArgument(
        "this reads as %s, to which %s does not apply; %s, or name another --format", format.title,
        flag,
        format.flags.starts_with("--columns") && flag.ends_with("-from") ? "use --columns"
                                                                         : "leave it out");
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<std::string> GraphFormats() {
  std::vector<std::string> names;
  names.reserve(kGraphFormats.size());
  for (const GraphFormat& format : kGraphFormats) names.emplace_back(format.name);
  return names;
}

std::string_view FormatTitle(std::string_view format) {
  const auto* found = std::ranges::find(kGraphFormats, format, &GraphFormat::name);
  return found == kGraphFormats.end() ? format : found->title;
}

absl::StatusOr<GraphFileReport> ReadGraph(InputFile file, const GraphFileOptions& options,
                                          GraphSink& sink) {
  SG_RETURN_IF_ERROR(options.Validate());
  const absl::StatusOr<std::string_view> start = file.Peek(200);
  if (!start.ok()) return InvalidArgument("%s: %s", file.name(), start.status().message());
  if (start->starts_with("PAR1\x15"))
    return InvalidArgument("%s: this is Parquet, which the Python package reads; call its load()",
                           file.name());
  const std::string encoding = options.encoding == EdgeListOptions().encoding
                                   ? DeclaredEncoding(*start).value_or(options.encoding)
                                   : options.encoding;
  const std::string extension = InnerExtension(file.name());
  LineReader text(std::move(file), encoding);

  absl::StatusOr<std::string_view> name = std::string_view(options.format);
  if (name->empty()) {
    SG_ASSIGN_OR_RETURN(const std::string_view head, text.Head());
    name = DetectFormat({head, text.saw_end(), extension}, options);
    SG_RETURN_IF_ERROR(text.Locate(0, name.status()));
  }
  const auto* format = std::ranges::find(kGraphFormats, *name, &GraphFormat::name);
  if (format == kGraphFormats.end()) {
    return InvalidArgument("%s is no format; --format takes %s", Quoted(*name),
                           absl::StrJoin(GraphFormats(), ", "));
  }
  SG_RETURN_IF_ERROR(text.Locate(0, CheckFlags(*format, options)));

  GraphFeed feed(text, options, sink);
  SG_ASSIGN_OR_RETURN(GraphFileReport report, feed.Finish(format->parse(feed)));
  report.format = format->name;

  return report;
}

}  // namespace snapgraph
