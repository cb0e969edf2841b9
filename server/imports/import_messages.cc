#include "server/imports/import_messages.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.h"
#include "formats/tables/table_sample.h"
#include "server/api/messages.h"
#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {

void FillImport(const ImportResult& result, v1::ImportGraphResponse& reply) {
  FillGraph(result.record, *reply.mutable_graph());
  reply.set_rows(result.counts.rows);
  reply.set_repeats(result.counts.repeats);
  reply.set_zero_weights(result.counts.zero_weights);
  reply.set_self_loops(result.counts.self_loops);
  if (result.hidden_of_other_kinds > 0) {
    reply.add_notes(absl::StrFormat(
        "the kinds have changed, and this input lacks %d of the hidden keys; hide those nodes "
        "under their new keys, and erase the old keys, which export lists",
        result.hidden_of_other_kinds));
  }
}

absl::StatusOr<ImportOptions> ConvertHeader(const ImportRequest::Header& header) {
  SG_RETURN_IF_ERROR(
      CheckRange<int>("duplicates", header.duplicates(), 0, ImportRequest::Duplicates_MAX));
  ImportOptions options = ConvertTraits(header);
  if (header.duplicates() == ImportRequest::DUPLICATES_SUM) options.duplicates = Duplicates::kSum;
  if (header.replace()) options.if_exists = IfExists::kReplace;
  if (header.force()) options.if_exists = IfExists::kForce;
  options.dry_run = header.dry_run();
  options.timed = header.timed();
  if (header.has_base_revision()) options.base_revision = header.base_revision();
  return options;
}

absl::StatusOr<std::vector<KeyedEdge>> ConvertEdges(const ImportRequest::Edges& edges, bool timed,
                                                    EventTypes& event_types) {
  const int count = edges.sources_size();
  if (edges.targets_size() != count ||
      (!edges.weights().empty() && edges.weights_size() != count)) {
    return InvalidArgument(
        "a batch has %d sources, %d targets and %d weights; send as many of each, or no weights",
        count, edges.targets_size(), edges.weights_size());
  }
  if ((!edges.times().empty() && edges.times_size() != count) ||
      (!edges.events().empty() && edges.events_size() != count))
    return InvalidArgument(
        "a batch has %d sources, %d times and %d events; send as many of each, or none", count,
        edges.times_size(), edges.events_size());
  if (!timed && !(edges.times().empty() && edges.events().empty()))
    return InvalidArgument("a batch has times or events; set timed in the header");
  const int64_t now = Now();
  std::vector<KeyedEdge> converted;
  converted.reserve(count);
  for (int i = 0; i < count; ++i) {
    converted.push_back(
        {edges.sources(i), edges.targets(i), edges.weights().empty() ? 1 : edges.weights(i)});
    if (!timed) continue;
    const int64_t time = edges.times().empty() ? now : edges.times(i);
    SG_RETURN_IF_ERROR(CheckEventTime(time, now));
    SG_ASSIGN_OR_RETURN(
        const EventSet events,
        event_types.Parse(edges.events().empty() ? std::string_view() : edges.events(i)));
    converted.back().stamp = {time, events};
    if (!edges.weights_are_final()) converted.back().weight *= event_types.WeightOf(events);
    if (edges.weights_are_final() && (events & event_types.negative()) != 0)
      converted.back().weight = 1;
  }
  return converted;
}

absl::Status ConvertNumberedEdges(const ImportRequest::Edges& edges, const ImportOptions& options,
                                  absl::FunctionRef<absl::Status(std::span<const KeyedEdge>)> add) {
  const int count = edges.source_numbers_size();
  if (edges.target_numbers_size() != count ||
      (!edges.weights().empty() && edges.weights_size() != count))
    return InvalidArgument(
        "a batch has %d source numbers, %d target numbers and %d weights; send as many of each, or "
        "no weights",
        count, edges.target_numbers_size(), edges.weights_size());
  if (!edges.sources().empty() || !edges.targets().empty() || !edges.times().empty() ||
      !edges.events().empty() || options.timed ||
      (!options.kinds.empty() && options.kinds.size() != 2))
    return InvalidArgument(
        "numbers take the place of sources and targets, in a graph without times that has two "
        "kinds or none");
  std::array<std::string, 2> prefixes;
  for (size_t side = 0; side < options.kinds.size(); ++side)
    prefixes[side] = options.kinds[side] + ":";

  constexpr int kSlice = 8192;
  constexpr size_t kMostDigits = 20;
  std::string text(kSlice * (prefixes[0].size() + prefixes[1].size() + 2 * kMostDigits), '\0');
  std::vector<KeyedEdge> slice;
  for (int first = 0; first < count; first += kSlice) {
    char* end = text.data();
    const auto key = [&](const std::string& prefix, int64_t number) {
      const char* const begin = end;
      end = std::ranges::copy(prefix, end).out;
      end = std::to_chars(end, end + kMostDigits, number).ptr;
      return std::string_view(begin, end);
    };
    slice.clear();
    for (int i = first; i < std::min(first + kSlice, count); ++i)
      slice.push_back({key(prefixes[0], edges.source_numbers(i)),
                       key(prefixes[1], edges.target_numbers(i)),
                       edges.weights().empty() ? 1 : edges.weights(i)});
    SG_RETURN_IF_ERROR(add(slice));
  }
  return absl::OkStatus();
}

absl::StatusOr<GraphFileOptions> ConvertFile(const ImportRequest::Header& header) {
  const ImportRequest::File& file = header.file();
  SG_RETURN_IF_ERROR(CheckRange("the file's options, in bytes,", file.ByteSizeLong(), 0, 8192));
  SG_RETURN_IF_ERROR(CheckRange("skip", file.skip(), 0, 10'000));
  if (header.directed() && file.undirected())
    return InvalidArgument("--directed and --undirected exclude each other");
  if (!header.kinds().empty() && file.no_kinds())
    return InvalidArgument("kinds and no_kinds exclude each other");
  GraphFileOptions options;
  options.format = file.format();
  if (!file.encoding().empty()) options.encoding = file.encoding();
  options.skip_lines = file.skip();
  if (file.has_separator()) options.separator = SeparatorNamed(file.separator());
  if (file.has_comments()) options.comment_marks = file.comments();
  if (file.has_header()) options.has_header = file.header();
  options.columns = {file.columns().begin(), file.columns().end()};
  options.unweighted = file.unweighted();
  SG_ASSIGN_OR_RETURN(options.decimal_mark, DecimalMarkNamed(file.decimal()));
  if (!header.kinds().empty() || file.no_kinds())
    options.kinds.emplace(header.kinds().begin(), header.kinds().end());
  if (header.directed() || file.undirected()) options.directed = header.directed();
  options.keys_from = file.keys_from();
  options.weight_from = file.weight_from();
  options.time = file.time();
  options.looks_for_times = file.has_time();
  options.event = file.event();
  options.needs_events = !header.event_types().empty();
  options.dates = file.dates();
  options.skip_bad_rows = file.skip_bad_rows();
  options.may_be_empty = file.one_of_several();
  return options;
}

void FillReport(const GraphFileReport& report, v1::ImportGraphResponse& reply) {
  constexpr int kMostLines = 20;
  const auto add_new = [](const std::vector<std::string>& lines, Repeated<std::string>& field) {
    for (const std::string& line : lines) {
      if (field.size() < kMostLines && std::count(field.begin(), field.end(), Printable(line)) == 0)
        *field.Add() = Printable(line);
    }
  };
  reply.set_format(report.format);
  // Of several files, one without rows tells less.
  if (report.layout.size() > reply.layout().size()) reply.set_layout(report.layout);
  add_new(report.notes, *reply.mutable_notes());
  if (reply.skipped_examples().empty())
    add_new(report.skipped.examples, *reply.mutable_skipped_examples());
  for (const auto& [cause, rows] : report.skipped.by_cause)
    (*reply.mutable_skipped())[cause] += rows;
}

}  // namespace snapgraph::handlers
