#include "client/cli/output.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "absl/strings/str_format.h"
#include "base/text.h"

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
               {"kinds", Json::object()}};
  for (const v1::Graph::Kind& kind : graph.kinds()) json["kinds"][kind.name()] = kind.nodes();
  if (graph.has_scale()) json["scale"] = graph.scale();
  return json;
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

void ProgressBar::Update(uint64_t done, std::optional<double> fraction) {
  const auto now = std::chrono::steady_clock::now();
  if (!on_terminal_ || now - last_drawn_ < std::chrono::milliseconds(100)) return;
  last_drawn_ = now;
  drawn_ = true;
  std::string bar;
  if (fraction) {
    constexpr int kWidth = 30;
    const double share = std::clamp(*fraction, 0.0, 1.0);
    bar = absl::StrFormat("[%-*s] %3.0f%%  ", kWidth,
                          std::string(static_cast<size_t>(share * kWidth), '#'), 100 * share);
  }
  absl::FPrintF(stderr, "\r%s%s\033[K", bar, Count(done, noun_));
}

}  // namespace snapgraph::cli
