#include "client/cli/output/evaluations.h"

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "client/cli/output/output.h"
#include "formats/tables/times.h"
#include "proto/times.h"

namespace snapgraph::cli {
namespace {

using LabelledQuality = std::pair<std::string, const v1::Quality*>;

std::array<std::pair<const char*, v1::Quality::Estimate>, 4> MetricsOf(const v1::Quality& quality) {
  return {{{"hit_rate", quality.hit_rate()},
           {"recall", quality.recall()},
           {"ndcg", quality.ndcg()},
           {"mrr", quality.mrr()}}};
}

Json QualityToJson(const v1::Quality& quality) {
  Json json = {{"method", quality.method()}};
  Json margins;
  for (const auto& [name, estimate] : MetricsOf(quality)) {
    json[name] = estimate.value();
    margins[name] = estimate.margin();
  }
  json.update({{"coverage", quality.coverage()},
               {"margins", margins},
               {"lists", quality.lists()},
               {"top", quality.top()}});
  return json;
}

void PrintQualities(const std::vector<LabelledQuality>& rows) {
  std::vector<std::vector<std::string>> table = {
      {"method", "hit rate", "recall", "NDCG", "MRR", "coverage"}};
  for (const auto& [label, quality] : rows) {
    table.push_back({label});
    for (const auto& [name, estimate] : MetricsOf(*quality))
      table.back().push_back(absl::StrFormat("%.4f ± %.4f", estimate.value(), estimate.margin()));
    table.back().push_back(absl::StrFormat("%.1f%%", 100 * quality->coverage()));
  }
  PrintTable(table);
  if (!rows.empty())
    absl::PrintF("Means of %s of %d, with 95%% intervals.\n",
                 Count(rows[0].second->lists(), "list"), rows[0].second->top());
}

}  // namespace

void PrintEvaluation(const v1::Evaluation& evaluation, bool json) {
  std::vector<LabelledQuality> rows;
  for (const v1::Quality& quality : evaluation.methods()) {
    if (json) PrintLine(QualityToJson(quality).dump());
    rows.emplace_back(quality.method(), &quality);
  }
  if (!json) PrintQualities(rows);
}

void PrintTuning(const v1::Tuning& tuning, bool json) {
  const std::string half_life = FormatDuration(ToMilliseconds(tuning.half_life()));
  if (json) {
    Json options = ToJson(tuning.settings());
    if (tuning.has_half_life()) options["half_life"] = half_life;
    PrintLine(Json{{"options", options},
                   {"before", QualityToJson(tuning.before())},
                   {"after", QualityToJson(tuning.after())},
                   {"saved", tuning.saved()}}
                  .dump());
    return;
  }
  PrintQualities({{tuning.before().method() + ", before", &tuning.before()},
                  {tuning.after().method() + ", after", &tuning.after()}});
  absl::PrintF(
      "%s --set %s%s\n",
      tuning.saved() ? "Saved, as by configure" : "To keep them, pass --save, or configure",
      FormatSettings(tuning.settings()), tuning.has_half_life() ? " --half-life " + half_life : "");
}

}  // namespace snapgraph::cli
