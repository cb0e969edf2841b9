#include "tests/fuzz/targets.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/node_key.h"
#include "formats/attributes/attribute_file.h"
#include "formats/filter.h"
#include "formats/graphs/edge_lists/export_format.h"
#include "formats/graphs/graph_file.h"
#include "formats/graphs/tu_collection.h"
#include "formats/tables/key_list.h"
#include "formats/vectors/feature_file.h"
#include "formats/vectors/point_file.h"
#include "tests/support/string_source.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

void Require(bool kept, const char* contract) {
  if (kept) return;
  absl::FPrintF(stderr, "broken contract: %s\n", contract);
  std::abort();
}

bool Accepted(const absl::Status& status) {
  Require(status.ok() || absl::IsInvalidArgument(status) || absl::IsCancelled(status),
          "a bad file is INVALID_ARGUMENT");
  Require(status.message().find_first_of("\r\n") == absl::string_view::npos,
          "an error is one line");
  return status.ok();
}

// The last byte, read so that a file which ends its last line has no switch on.
std::bitset<8> TakeSwitches(std::string_view& bytes) {
  if (bytes.empty() || bytes.back() == '\n') return 0;
  const auto last = static_cast<unsigned char>(bytes.back());
  bytes.remove_suffix(1);
  return last;
}

class CheckingSink final : public GraphSink {
 public:
  absl::Status Begin(const GraphTraits& /*traits*/) override {
    Require(!std::exchange(begun_, true), "Begin() comes once");
    return absl::OkStatus();
  }

  absl::Status AddNode(std::string_view key, bool /*hidden*/) override {
    Require(begun_, "Begin() comes first");
    Require(ValidateKey(key).ok(), "keys are valid");
    keys_.emplace_back(key);
    // A few bytes may declare millions of nodes.
    return keys_.size() < 5000 ? absl::OkStatus() : absl::CancelledError();
  }

  absl::Status AddAttributes(NodeAttributes node) override {
    Require(ValidateAttributes(node.attributes).ok(), "attributes are valid");
    return AddNode(node.key, false);
  }

  absl::Status AddEdge(std::string_view source, std::string_view target, EdgeValue value) override {
    Require(std::isfinite(value.weight) && value.weight >= 0, "weights are finite and at least 0");
    Require(CheckEventTime(value.stamp.time(), Now()).ok(), "times are in range");
    SG_RETURN_IF_ERROR(AddNode(source, false));
    return AddNode(target, false);
  }

  const std::vector<std::string>& keys() const { return keys_; }

 private:
  std::vector<std::string> keys_;
  bool begun_ = false;
};

// Without a format, this is the target for unpacking, decoding and detection.
bool FuzzGraph(const std::string& format, std::string_view bytes) {
  const std::bitset<8> on = TakeSwitches(bytes);
  GraphFileOptions options;
  options.format = format;
  options.unweighted = on[0];
  if (on[1]) options.directed = on[2];
  if (on[3])
    options.kinds = on[2] ? std::vector<std::string>{"a", "b"} : std::vector<std::string>();
  if (on[4] && format == "edges") options.columns = {"2", "source"};
  if (on[4] && format == "adjlist") options.separator = ",";
  if (on[4] && (format == "gml" || format == "pajek")) options.keys_from = "id";
  if (on[4] && format == "graphml") options.keys_from = "zone";
  if (on[5]) options.encoding = "windows-1252";
  if (on[6] && format == "edges") options.has_header = on[2];
  if (format == "edges" || format == "jsonl") {
    options.skip_bad_rows = on[7];
    if (on[5]) options.time = "3";
    if (on[5] && on[0]) options.event = "4";
  }
  CheckingSink sink;
  return Accepted(ReadGraph(FileOf("f", bytes, on[7] ? 3 : 4096), options, sink).status());
}

// Any valid keys come back from an export as they were.
bool FuzzExport(std::string_view bytes) {
  ExportFormat format = *ExportFormat::ForPath(TakeSwitches(bytes)[0] ? "f.csv" : "f.tsv");
  std::string text;
  format.AppendHeader({}, text);
  std::vector<std::string> keys;
  for (const absl::string_view line :
       absl::StrSplit(absl::string_view(bytes.data(), bytes.size()), '\n')) {
    const std::string key(line);
    if (!ValidateKey(key).ok() || keys.size() > 1000) continue;
    format.AppendEdge(key, key, 1, std::nullopt, "", text);
    keys.insert(keys.end(), 2, key);
  }
  CheckingSink sink;
  Require(ReadGraph(FileOf("f", text), {}, sink).ok() && sink.keys() == keys,
          "an export reads back");
  return !keys.empty();
}

const TemporaryDirectory& Scratch() {
  static const TemporaryDirectory directory;
  return directory;
}

bool AcceptedPoints(const absl::StatusOr<PointRows>& points) {
  if (!Accepted(points.status())) return false;
  const std::vector<float> values = points->ToFloats();
  Require(values.size() == points->size() * points->dim(), "all points are of one length");
  return true;
}

bool FuzzNpy(std::string_view bytes) {
  return AcceptedPoints(ReadNpyPoints(Scratch().Write("points.npy", bytes)));
}

bool FuzzTextPoints(std::string_view bytes) {
  const std::bitset<8> on = TakeSwitches(bytes);
  PointFileOptions options;
  if (on[0]) options.has_header = on[1];
  if (on[2]) options.dropped = std::vector<size_t>{on[1] ? 0U : 2U};
  if (on[3]) options.decimal_mark = DecimalMark::kComma;
  return AcceptedPoints(ReadTextPoints(Scratch().Write("points.txt", bytes), options));
}

bool FuzzFeatures(std::string_view bytes) {
  const std::bitset<8> on = TakeSwitches(bytes);
  FeatureFileOptions options;
  if (on[0]) options.has_header = on[1];
  if (on[2]) options.separator = ",";
  if (on[4]) options.key_column = 2;
  if (on[5]) options.triples = on[1];
  if (on[6]) options.dropped = {1};
  if (on[3]) options.decimal_mark = DecimalMark::kComma;
  const auto check = [](std::string_view key, std::span<const uint32_t> indices,
                        std::span<const float> values) {
    Require(ValidateKey(key).ok(), "keys are valid");
    Require(indices.size() == values.size(), "each value has an index");
    for (const float value : values)
      Require(std::isfinite(value) && value != 0, "values are finite and not 0");
    return absl::OkStatus();
  };
  return Accepted(ReadFeatures(Scratch().Write("features.txt", bytes), options, check));
}

// "=" parts the two files.
bool FuzzCollection(std::string_view bytes) {
  const size_t middle = std::min(bytes.find('='), bytes.size());
  Scratch().Write("X_graph_indicator.txt", bytes.substr(0, middle));
  const auto graphs = ReadTuCollection(
      Scratch().Write("X_A.txt", bytes.substr(std::min(middle + 1, bytes.size()))), "UTF-8");
  if (!Accepted(graphs.status())) return false;
  for (const SmallGraph& graph : *graphs) {
    const auto inside = [&](uint32_t node) { return node < graph.nodes; };
    Require(
        std::ranges::all_of(graph.sources, inside) && std::ranges::all_of(graph.targets, inside),
        "edges stay inside their graph");
  }
  return true;
}

bool FuzzAttributes(std::string_view bytes) {
  const auto file = AttributeFile::Survey([&] { return FileOf("items", bytes); }, {});
  return Accepted(file.status()) && Accepted(file->ForEach([](const AttributeFile::Row& row) {
           Require(ValidateKey(row.key).ok(), "keys are valid");
           const absl::StatusOr<Attributes> again = ParseAttributes(FormatAttributes(row.set));
           Require(again.ok() && *again == row.set, "attributes read back from their JSON");
           return absl::OkStatus();
         }));
}

// With every operand in parentheses, and every text in quotes.
std::string Spell(const FilterSyntax& syntax) {
  using Type = FilterSyntax::Type;
  if (syntax.type == Type::kNot) return "NOT (" + Spell(syntax.operands[0]) + ")";
  if (syntax.type != Type::kComparison) {
    Require(syntax.operands.size() >= 2, "AND and OR have two operands or more");
    return absl::StrJoin(
        syntax.operands, syntax.type == Type::kAnd ? " AND " : " OR ",
        [](std::string* out, const FilterSyntax& operand) { *out += "(" + Spell(operand) + ")"; });
  }
  const auto& [field, comparator, form, value] = syntax.comparison;
  Require(!field.empty(), "a comparison has a field");
  constexpr std::array kMarks = {"", ":", " = ", " < ", " <= ", " > ", " >= "};
  return field + kMarks[static_cast<size_t>(comparator)] +
         (form == FieldTest::Form::kQuoted
              ? '"' + absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"\"", "\\\""}}) + '"'
          : form == FieldTest::Form::kParameter ? '@' + value
                                                : value);
}

bool FuzzFilter(std::string_view bytes) {
  const absl::StatusOr<FilterSyntax> syntax = ParseFilter(bytes);
  if (!Accepted(syntax.status())) return false;
  const std::string spelled = Spell(*syntax);
  // Spelled out, it may be past a limit.
  if (const auto again = ParseFilter(spelled); again.ok())
    Require(Spell(*again) == spelled, "a filter reads back as itself");
  return true;
}

bool FuzzKeys(std::string_view bytes) {
  return Accepted(
      ReadKeyList(Scratch().Write("keys.txt", bytes), "UTF-8", [](std::string_view key) {
        Require(!key.empty() && key.find_first_of("\r\n") == std::string_view::npos,
                "a key is one line");
        return absl::OkStatus();
      }));
}

}  // namespace

const std::map<std::string, FuzzTarget>& FuzzTargets() {
  static const auto targets = [] {
    std::map<std::string, FuzzTarget> all = {{"detect", std::bind_front(FuzzGraph, "")},
                                             {"export", FuzzExport},
                                             {"npy", FuzzNpy},
                                             {"points", FuzzTextPoints},
                                             {"features", FuzzFeatures},
                                             {"collection", FuzzCollection},
                                             {"attributes", FuzzAttributes},
                                             {"filter", FuzzFilter},
                                             {"keys", FuzzKeys}};
    for (const std::string& format : GraphFormats())
      all[format] = std::bind_front(FuzzGraph, format);
    return all;
  }();
  return targets;
}

}  // namespace snapgraph
