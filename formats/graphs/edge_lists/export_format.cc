#include "formats/graphs/edge_lists/export_format.h"

#include <csv.h>

#include <algorithm>
#include <array>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "formats/attributes/attribute_json.h"
#include "formats/io/compression.h"
#include "formats/io/line_reader.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/weights.h"

namespace snapgraph {
namespace {

constexpr auto kExportColumns =
    std::to_array<std::string_view>({"source", "target", "weight", "time", "events"});

std::span<const std::string_view> ExportColumns(bool timed) {
  return std::span(kExportColumns).first(timed ? 5 : 3);
}

void AppendInQuotes(std::string_view field, std::string& out) {
  const size_t start = out.size();
  out.resize(start + csv_write(nullptr, 0, field.data(), field.size()));
  csv_write(&out[start], out.size() - start, field.data(), field.size());
}

// As in "on_sale:flag". Its type is kNone if it is not that.
Field ParseField(std::string_view word) {
  Field field{std::string(word.substr(0, word.find(':')))};
  for (const FieldType type :
       {FieldType::kTags, FieldType::kNumber, FieldType::kFlag, FieldType::kText}) {
    if (word == field.name + ":" + std::string(TypeName(type))) field.type = type;
  }
  return field;
}

absl::StatusOr<GraphTraits> ParseTraits(std::string_view words) {
  GraphTraits traits;
  // It comes last, since a name may have blanks.
  constexpr std::string_view kEvents = " events=";
  if (const size_t start = words.find(kEvents); start != std::string_view::npos) {
    SG_ASSIGN_OR_RETURN(traits.event_types,
                        ParseEventWeights(words.substr(start + kEvents.size()), '+'));
    words = words.substr(0, start);
  }
  for (std::string_view word; !(word = TakeWord(words)).empty();) {
    const std::string value(word.substr(word.find('=') + 1));
    if (word == "directed" || word == "undirected") {
      traits.directed = word == "directed";
    } else if (word.starts_with("kinds=")) {
      traits.kinds = absl::StrSplit(value, '+');
    } else if (word.starts_with("field=") && ParseField(value).type != FieldType::kNone) {
      traits.empty_fields.push_back(ParseField(value));
    } else if (word.starts_with("scale=") && ParseNumber(value, DecimalMark::kPoint)) {
      traits.scale = ParseNumber(value, DecimalMark::kPoint);
    } else {
      return InvalidArgument(
          "the header's %s is not understood; remove it, or use the version that wrote it",
          Quoted(word));
    }
  }
  return traits;
}

}  // namespace

absl::StatusOr<ExportFormat> ExportFormat::ForPath(const std::filesystem::path& path) {
  constexpr auto kText =
      std::to_array<std::string_view>({"", ".tsv", ".txt", ".edges", ".edgelist"});
  const std::string extension = InnerExtension(path);
  if (extension == ".csv") return ExportFormat(',');
  if (std::ranges::count(kText, extension) > 0) return ExportFormat('\t');
  return InvalidArgument(
      "a graph is written as an edge list, so %s would mislead; end the name in .csv or .tsv, and "
      "perhaps .gz or .zst",
      Quoted(path.string()));
}

void ExportFormat::AppendHeader(const GraphTraits& traits, std::string& out) {
  timed_ = traits.timed;
  for (const std::string_view column : ExportColumns(timed_)) out.append(column) += separator_;
  out += traits.directed ? "snapgraph directed" : "snapgraph undirected";
  if (!traits.kinds.empty()) out += " kinds=" + absl::StrJoin(traits.kinds, "+");
  if (traits.scale) absl::StrAppendFormat(&out, " scale=%.17g", *traits.scale);
  for (const Field& field : traits.empty_fields)
    absl::StrAppendFormat(&out, " field=%s:%s", field.name, TypeName(field.type));
  if (!traits.event_types.empty()) out += " events=" + FormatEventWeights(traits.event_types, '+');
  out += '\n';
}

void ExportFormat::AppendKey(std::string_view key, std::string& out) const {
  // A spreadsheet would run these as formulas, quoted or not.
  const bool guarded = std::string_view("=+-@\t '").find(key[0]) != std::string_view::npos &&
                       (key[0] != '-' || !ParseNumber(key, DecimalMark::kPoint));
  const std::string field = (guarded ? "'" : "") + std::string(key);
  if (field.find_first_of("\",;\t") == std::string::npos && field[0] != '#' && field[0] != '%' &&
      field.back() != ' ' && !field.starts_with(kByteOrderMark)) {
    out += field;
  } else {
    AppendInQuotes(field, out);
  }
  out += separator_;
}

void ExportFormat::AppendNode(std::string_view key, bool hidden, std::string& out) const {
  AppendEdge(key, key, 0, std::nullopt, "", out);
  if (hidden) out.insert(out.size() - 1, kHiddenMark);
}

void ExportFormat::AppendAttributes(const NodeAttributes& node, std::string& out) const {
  AppendNode(node.key, /*hidden=*/false, out);
  out.pop_back();
  AppendInQuotes(FormatAttributes(node.attributes), out);
  out += '\n';
}

void ExportFormat::AppendEdge(std::string_view source, std::string_view target, float weight,
                              std::optional<int64_t> time, std::string_view events,
                              std::string& out) const {
  AppendKey(source, out);
  AppendKey(target, out);
  out.append(FormatFloat(weight)) += separator_;
  if (timed_)
    (out.append(time ? FormatEventTime(*time) : "") += separator_).append(events) += separator_;
  out += '\n';
}

absl::StatusOr<std::optional<ExportHeader>> ParseExportHeader(std::string_view line) {
  for (const char* separator : {"\t", ",", ";"}) {
    FieldSplitter splitter(separator);
    if (splitter.Split(line) != FieldSplitter::Outcome::kOk || splitter.fields().empty()) continue;
    const auto names = std::span(splitter.fields()).first(splitter.fields().size() - 1);
    const bool timed = names.size() == kExportColumns.size();
    std::string_view title = splitter.fields().back();
    if (!std::ranges::equal(names, ExportColumns(timed)) || TakeWord(title) != "snapgraph" ||
        title.empty()) {
      continue;
    }
    SG_ASSIGN_OR_RETURN(GraphTraits traits, ParseTraits(title));
    traits.timed = timed;
    return ExportHeader{separator, std::move(traits)};
  }
  return std::nullopt;
}

}  // namespace snapgraph
