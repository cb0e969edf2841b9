#include "client/cli/output/output.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/events.h"
#include "base/newer_than_model.h"
#include "base/text.h"
#include "client/cli/output/fields.h"
#include "formats/tables/times.h"
#include "formats/tables/weights.h"
#include "proto/times.h"

namespace snapgraph::cli {
namespace {

size_t Characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

Json ToJson(const v1::Graph& graph) {
  Json json = {{"graph", graph.name()},        {"revision", graph.revision()},
               {"nodes", graph.nodes()},       {"edges", graph.edges()},
               {"directed", graph.directed()}, {"weighted", graph.weighted()},
               {"hidden", graph.hidden()},     {"kinds", Json::object()}};
  for (const v1::Graph::Kind& kind : graph.kinds()) json["kinds"][kind.name()] = kind.nodes();
  json["structure_revision"] = graph.structure_revision();
  if (graph.has_scale()) json["scale"] = graph.scale();
  json["timed"] = graph.timed();
  if (!graph.item_kind().empty()) json["item_kind"] = graph.item_kind();
  if (graph.timed()) {
    json["latest_time"] = FormatEventTime(ToMilliseconds(graph.latest_time()));
    json["dismissals"] = graph.dismissals();
    json["half_life"] = FormatDuration(ToMilliseconds(graph.half_life()));
  }
  if (graph.has_keep_for()) json["keep_for"] = FormatDuration(ToMilliseconds(graph.keep_for()));
  for (const v1::EventType& type : graph.event_types())
    json["event_weights"][type.name()] = Json::parse(FormatFloat(type.weight()));
  if (!graph.seen_events().empty()) json["seen_events"] = ToJson(graph.seen_events());
  if (!graph.settings().empty()) json["settings"] = ToJson(graph.settings());
  if (!graph.fields().empty()) json["fields"] = ToJson(graph.fields());
  if (!graph.scored_fields().empty()) json["scored_fields"] = ToJson(graph.scored_fields());
  return json;
}

Json ToJson(const google::protobuf::Map<std::string, double>& numbers) {
  return std::map<std::string, double>(numbers.begin(), numbers.end());
}

std::string FormatSettings(const google::protobuf::Map<std::string, double>& settings) {
  return absl::StrJoin(std::map<std::string, double>(settings.begin(), settings.end()), ",",
                       absl::PairFormatter("="));
}

void AddSkipped(const std::map<std::string, uint64_t>& by_cause, Json& object) {
  uint64_t total = 0;
  for (const auto& [cause, rows] : by_cause) total += rows;
  object.update({{"skipped", total}, {"skipped_by_cause", by_cause}});
}

void PrintSkipped(const std::map<std::string, uint64_t>& by_cause) {
  for (const auto& [cause, rows] : by_cause)
    absl::PrintF("Skipped %s: %s\n", Count(rows, "row"), Printable(cause));
}

Json ToJson(const google::protobuf::RepeatedPtrField<v1::ScoredNode>& nodes) {
  Json json = Json::array();
  for (const v1::ScoredNode& node : nodes) {
    json.push_back({{"node", node.node()}, {"score", node.score()}});
    if (!node.fields().empty()) json.back()["fields"] = ToJson(node.fields());
    if (!node.tag().empty())
      json.back().update({{"tag", node.tag()}, {"tag_field", node.tag_field()}});
  }
  return json;
}

Json ToJson(const google::protobuf::RepeatedPtrField<std::string>& keys) {
  return std::vector<std::string>(keys.begin(), keys.end());
}

void WarnOfUnknown(std::string_view noun,
                   const google::protobuf::RepeatedPtrField<std::string>& keys) {
  if (keys.empty()) return;
  absl::FPrintF(stderr, "snapgraph: passed over %s that the graph lacks: %s%s\n",
                Count(keys.size(), noun), Quoted(keys[0]), keys.size() > 1 ? " and more" : "");
}

absl::Status MissingKeys::Check(std::string_view graph) const {
  if (count() == 0) return absl::OkStatus();
  if (unknown_.count == 0) {
    return NewerThanModelError(absl::StrFormat(
        "the node %s%s", Quoted(newer_.first),
        newer_.count > 1 ? absl::StrFormat(", like %d more,", newer_.count - 1) : ""));
  }
  return Error(absl::StatusCode::kNotFound,
               "graph %s has no node %s%s; keys must match exactly, with any kind's prefix",
               Quoted(graph), Quoted(unknown_.first),
               unknown_.count > 1
                   ? absl::StrFormat(", nor %d more of those asked for", unknown_.count - 1)
                   : "");
}

void PrintLine(std::string_view line) { absl::PrintF("%s\n", line); }

void PrintTable(const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], Characters(Printable(row[i])));
    }
  }
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string cell = Printable(row[i]);
      line += cell;
      if (i + 1 < row.size()) line.append(widths[i] + 2 - Characters(cell), ' ');
    }
    PrintLine(line);
  }
}

std::string Count(uint64_t count, std::string_view noun) {
  return absl::StrFormat("%d %s%s", count, noun, count == 1 ? "" : "s");
}

ProgressBar::ProgressBar(std::string noun)
    : noun_(std::move(noun)), on_terminal_(isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::fputs("\r\033[K", stderr);
}

bool ProgressBar::IsDue() const {
  return on_terminal_ &&
         std::chrono::steady_clock::now() - last_drawn_ >= std::chrono::milliseconds(100);
}

void ProgressBar::Update(uint64_t done, std::optional<double> fraction) {
  if (IsDue()) Update(Count(done, noun_), fraction);
}

void ProgressBar::Update(std::string_view text, std::optional<double> fraction) {
  if (!IsDue()) return;
  last_drawn_ = std::chrono::steady_clock::now();
  drawn_ = true;
  std::string bar;
  if (fraction) {
    constexpr int kWidth = 30;
    const double share = std::clamp(*fraction, 0.0, 1.0);
    bar = absl::StrFormat("[%-*s] %3.0f%%  ", kWidth,
                          std::string(static_cast<size_t>(share * kWidth), '#'), 100 * share);
  }
  absl::FPrintF(stderr, "\r%s%s\033[K", bar, text);
}

}  // namespace snapgraph::cli
