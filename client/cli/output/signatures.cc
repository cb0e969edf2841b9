#include "client/cli/output/signatures.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace snapgraph::cli {
namespace {

std::string MethodName(const v1::Signature& signature) {
  return ChoiceName(v1::Method_Name(signature.method()), "METHOD_");
}

std::string DescriptorName(const v1::Signature& signature) {
  return ChoiceName(v1::DescriptorType_Name(signature.descriptor_type()), "DESCRIPTOR_TYPE_");
}

// The values in their order, each column filled to its height in eighths of a line.
void PrintCurve(const v1::Signature& signature) {
  constexpr int kColumns = 60;
  constexpr int kLines = 6;
  constexpr std::array kBlocks = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const auto [low, high] = std::ranges::minmax(signature.values());
  const int last = signature.values_size() - 1;
  for (int line = kLines - 1; line >= 0; --line) {
    std::string text = absl::StrFormat(
        "%9s │",
        line == kLines - 1 || line == 0 ? absl::StrFormat("%.3g", line == 0 ? low : high) : "");
    for (int column = 0; column < kColumns; ++column) {
      const double share =
          high > low ? (signature.values(column * last / (kColumns - 1)) - low) / (high - low) : 0;
      text +=
          kBlocks[std::clamp<int64_t>(1 + std::lround(share * (8 * kLines - 1)) - 8 * line, 0, 8)];
    }
    PrintLine(std::string(absl::StripTrailingAsciiWhitespace(text)));
  }
  if (signature.times().empty()) return PrintLine("");
  absl::PrintF("%11s%-*.3g%*.3g\n\n", "t = ", kColumns / 2, signature.times(0), kColumns / 2,
               signature.times(last));
}

void WarnOfTolerance(const v1::Signature& signature) {
  if (!signature.missed_tolerance()) return;
  absl::FPrintF(stderr,
                "snapgraph: the tolerance was not reached with %d probes of %d steps; the errors "
                "say what was\n",
                signature.probes(), signature.steps());
}

}  // namespace

std::string ChoiceName(const std::string& name, std::string_view prefix) {
  std::string choice = absl::AsciiStrToLower(name.substr(std::min(prefix.size(), name.size())));
  std::ranges::replace(choice, '_', '-');
  return choice;
}

std::string FormatTime(const google::protobuf::Timestamp& time) {
  return google::protobuf::util::TimeUtil::ToString(time);
}

Json ToJson(const v1::Signature& signature) {
  Json json = {{"descriptor", DescriptorName(signature)},
               {"method", MethodName(signature)},
               {"times", signature.times()},
               {"values", signature.values()},
               {"errors", signature.errors()},
               {"sampled_nodes", signature.sampled_nodes()},
               {"probes", signature.probes()},
               {"steps", signature.steps()},
               {"missed_tolerance", signature.missed_tolerance()}};
  if (signature.revision() != 0) {
    json.update({{"revision", signature.revision()},
                 {"cached", signature.cached()},
                 {"computed", FormatTime(signature.create_time())}});
  }
  return json;
}

void PrintSignature(const v1::Signature& signature, Json context, bool json) {
  WarnOfTolerance(signature);
  if (json) {
    context.update(ToJson(signature));
    PrintLine(context.dump(-1, ' ', false, Json::error_handler_t::replace));
    return;
  }
  const int count = signature.values_size();
  const int rows = count > 20 ? 9 : count;
  if (rows < count) PrintCurve(signature);
  std::vector<std::vector<std::string>> table = {
      {signature.times().empty() ? "place" : "time", DescriptorName(signature), "error"}};
  for (int row = 0; row < rows; ++row) {
    const int i = rows == count ? row : row * (count - 1) / (rows - 1);
    table.push_back(
        {signature.times().empty() ? absl::StrCat(i) : absl::StrFormat("%.3g", signature.times(i)),
         absl::StrFormat("%.6g", signature.values(i)),
         absl::StrFormat("%.1g", signature.errors(i))});
  }
  if (signature.times().empty() && count == 1) {
    for (std::vector<std::string>& cells : table) cells.erase(cells.begin());
  }
  PrintTable(table);
  absl::PrintF(
      "%s %s.%s\n",
      signature.revision() == 0 ? "Method"
                                : absl::StrCat("Revision ", signature.revision(), ", method"),
      MethodName(signature),
      rows == count ? ""
                    : absl::StrFormat(" These are %d of %d %s; --json prints them all.", rows,
                                      count, signature.times().empty() ? "values" : "timescales"));
}

void PrintDistance(double distance, double error, const v1::Signature& first,
                   const v1::Signature& second, bool json, const Json& more) {
  WarnOfTolerance(first.missed_tolerance() ? first : second);
  if (!json) {
    return PrintTable({{"distance", "error"},
                       {absl::StrFormat("%.6g", distance), absl::StrFormat("%.1g", error)}});
  }
  Json object = {{"distance", distance},
                 {"error", error},
                 {"methods", Json::array({MethodName(first), MethodName(second)})}};
  if (first.revision() != 0) object["revisions"] = {first.revision(), second.revision()};
  object.update(more);
  PrintLine(object.dump());
}

void PrintDistances(const google::protobuf::RepeatedPtrField<v1::GraphDistance>& others,
                    Json context, bool json) {
  Json& results = context["results"] = Json::array();
  std::vector<std::vector<std::string>> table = {
      {"graph", "revision", "described", "distance", "error"}};
  for (const v1::GraphDistance& other : others) {
    const std::string time = FormatTime(other.create_time());
    results.push_back({{"graph", other.graph()},
                       {"revision", other.revision()},
                       {"computed", time},
                       {"distance", other.distance()},
                       {"error", other.error()}});
    table.push_back({other.graph(), absl::StrCat(other.revision()), time,
                     absl::StrFormat("%.6g", other.distance()),
                     absl::StrFormat("%.1g", other.error())});
  }
  json ? PrintLine(context.dump()) : PrintTable(table);
}

void PrintResult(const v1::JobResult& result, const std::string& graph, bool json) {
  if (result.has_describe_graph())
    PrintSignature(result.describe_graph(), {{"graph", graph}}, json);
  if (result.has_compare_graphs()) {
    const v1::CompareGraphsResponse& reply = result.compare_graphs();
    PrintDistance(reply.distance(), reply.error(), reply.first(), reply.second(), json);
  }
  if (result.has_find_nearest_graphs()) {
    const v1::FindNearestGraphsResponse& reply = result.find_nearest_graphs();
    Json skipped = Json::array();
    for (const auto& other : reply.skipped()) {
      skipped.push_back(other.graph());
      absl::FPrintF(stderr, "snapgraph: skipped %s: %s\n", Quoted(other.graph()),
                    Printable(other.reason()));
    }
    PrintDistances(reply.graphs(),
                   {{"graph", graph}, {"revision", reply.revision()}, {"skipped", skipped}}, json);
  }
}

}  // namespace snapgraph::cli
