#include "formats/graphs/tu_collection.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <regex>
#include <set>
#include <span>

#include "absl/functional/function_ref.h"
#include "base/text.h"
#include "formats/io/line_reader.h"

namespace snapgraph {
namespace {

namespace fs = std::filesystem;

// The path of the collection's files, up to their suffixes.
absl::StatusOr<std::string> FindStem(const fs::path& path) {
  // A name that starts with a dot is no data, but what macOS adds to an archive.
  static const std::regex part(R"(([^.].*)_(A|graph_indicator)\.txt(\.gz)?)");
  std::error_code error;
  std::vector<fs::path> files = {path};
  if (fs::is_directory(path, error)) files.assign(fs::directory_iterator(path, error), {});
  std::set<std::string> stems;
  for (const fs::path& file : files) {
    const std::string name = file.filename();
    if (std::smatch match; std::regex_match(name, match, part))
      stems.insert(file.parent_path() / match.str(1));
  }
  if (stems.size() == 1) return *stems.begin();
  return InvalidArgument(
      "%s holds %s; name a directory with one NAME_A.txt and NAME_graph_indicator.txt, or one of "
      "those files",
      Quoted(path.string()), stems.empty() ? "no collection" : "several collections");
}

// 0 unless `text` starts with a whole number that fits.
uint32_t TakeNumber(std::string_view& text) {
  uint32_t whole = 0;
  const char* end = std::from_chars(text.begin(), text.end(), whole).ptr;
  if (end != text.end() && (*end == '.' || *end == 'e' || *end == 'E')) {
    double number = 0;  // numpy.savetxt writes 1 as 1.0e+00.
    end = std::from_chars(text.begin(), text.end(), number).ptr;
    whole = number >= 1 && number < 0x1p32 && number == std::floor(number)
                ? static_cast<uint32_t>(number)
                : 0;
  }
  text = {end, text.end()};
  return whole;
}

// Passes on each line's `count` numbers, which are at least 1.
absl::Status ReadNumbers(const std::string& path, const std::string& encoding, size_t count,
                         absl::FunctionRef<absl::Status(std::span<const uint32_t>)> sink) {
  const auto is_between = [](char c) {
    return c == ',' || c == ' ' || c == '\t' || c == ';' || c == '"';
  };
  std::error_code unknown;
  const bool packed = !fs::exists(path, unknown) && fs::exists(path + ".gz", unknown);
  SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(packed ? path + ".gz" : path, encoding));
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, lines.Next());
    if (!line) return absl::OkStatus();
    std::string_view rest = *line;
    const auto skip = [&] { rest = {std::ranges::find_if_not(rest, is_between), rest.end()}; };
    if (skip(); rest.empty()) continue;
    std::array<uint32_t, 2> numbers{};
    for (size_t i = 0; i < count; ++i, skip()) {
      numbers[i] = TakeNumber(rest);
    }
    const absl::Status status =
        rest.empty() && numbers[0] > 0 && numbers[count - 1] > 0
            ? sink(std::span(numbers).first(count))
            : InvalidArgument("%s is not %s; this format counts from 1, and has no header",
                              Quoted(*line),
                              count == 1 ? "a graph's number" : "two nodes' numbers");
    if (!status.ok()) return lines.ErrorAt(lines.line_number(), std::string(status.message()));
  }
}

}  // namespace

absl::StatusOr<std::vector<SmallGraph>> ReadTuCollection(const fs::path& path,
                                                         const std::string& encoding) {
  SG_ASSIGN_OR_RETURN(const std::string stem, FindStem(path));
  std::vector<uint32_t> graph_of;
  SG_RETURN_IF_ERROR(
      ReadNumbers(stem + "_graph_indicator.txt", encoding, 1, [&](std::span<const uint32_t> graph) {
        graph_of.push_back(graph[0] - 1);
        return absl::OkStatus();
      }));
  // Numbers beyond the nodes' must leave a gap, which is found below.
  std::vector<SmallGraph> graphs(
      graph_of.empty() ? 1 : std::min<size_t>(std::ranges::max(graph_of), graph_of.size()) + 1);
  std::vector<uint32_t> places(graph_of.size());
  for (size_t node = 0; node < places.size(); ++node) {
    if (graph_of[node] < graphs.size()) places[node] = graphs[graph_of[node]].nodes++;
  }
  if (const auto empty = std::ranges::find(graphs, 0U, &SmallGraph::nodes); empty != graphs.end()) {
    return InvalidArgument(
        "%s_graph_indicator.txt gives graph %d no nodes; number the graphs from 1 without gaps",
        Printable(stem), empty - graphs.begin() + 1);
  }

  SG_RETURN_IF_ERROR(ReadNumbers(stem + "_A.txt", encoding, 2, [&](std::span<const uint32_t> ends) {
    const uint32_t source = ends[0] - 1;
    const uint32_t target = ends[1] - 1;
    if (std::max(source, target) >= graph_of.size()) {
      return InvalidArgument("the graph indicator file has only %d nodes; check that it is whole",
                             graph_of.size());
    }
    if (graph_of[source] != graph_of[target]) {
      return InvalidArgument(
          "this edge joins graphs %d and %d; check that both files are of one collection",
          graph_of[source] + 1, graph_of[target] + 1);
    }
    graphs[graph_of[source]].sources.push_back(places[source]);
    graphs[graph_of[source]].targets.push_back(places[target]);
    return absl::OkStatus();
  }));
  if (std::ranges::all_of(graphs, [](const SmallGraph& graph) { return graph.sources.empty(); })) {
    return InvalidArgument("%s_A.txt holds no edges; check that it is whole", Printable(stem));
  }
  return graphs;
}

}  // namespace snapgraph
