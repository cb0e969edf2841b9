#include <memory>
#include <optional>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/fields.h"
#include "client/cli/output/output.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/key_list.h"

namespace snapgraph::cli {
namespace {

struct RecommendArguments {
  std::string graph;
  KeyArguments seeds;
  std::vector<double> weights;
  std::vector<std::string> exclude;
  std::optional<std::string> exclude_file;
  std::vector<std::string> candidates;
  std::optional<std::string> candidate_file;
  v1::RecommendOptions options;
};

std::vector<std::string> SeedKeys(const v1::RecommendQuery& query) {
  std::vector<std::string> keys;
  for (const v1::Seed& seed : query.seeds()) keys.push_back(seed.node());
  return keys;
}

void PrintJson(const v1::RecommendQuery& query, const v1::Recommendation& answer, uint64_t revision,
               const v1::RecommendOptions& options) {
  Json results = Json::array();
  for (const v1::Recommendation::Result& result : answer.results()) {
    results.push_back({{"node", result.node()}, {"score", result.score()}});
    if (result.fallback()) results.back()["fallback"] = true;
    if (result.is_new()) results.back()["new"] = true;
    if (!options.fields().empty()) results.back()["fields"] = ToJson(result.fields());
    if (options.reasons() > 0) results.back()["reasons"] = ToJson(result.reasons());
  }
  PrintLine(Json{{"seeds", SeedKeys(query)},
                 {"results", results},
                 {"method", answer.method() == v1::RECOMMEND_METHOD_NEXT ? "next" : "pagerank"},
                 {"found", answer.found()},
                 {"fallback", answer.fallback()},
                 {"truncated", answer.truncated()},
                 {"reasons_truncated", answer.reasons_truncated()},
                 {"note", answer.note()},
                 {"unknown_seeds", ToJson(answer.unknown_seeds())},
                 {"unknown_candidates", ToJson(answer.unknown_candidates())},
                 {"unknown_excluded", ToJson(answer.unknown_excluded())},
                 {"unknown_excluded_count", answer.unknown_excluded_count()},
                 {"epsilon", answer.epsilon()},
                 {"work", answer.work()},
                 {"error", answer.error()},
                 {"revision", revision}}
                .dump());
}

std::string FormatReasons(const v1::Recommendation::Result& result) {
  return absl::StrJoin(result.reasons(), ", ", [&](std::string* out, const v1::ScoredNode& reason) {
    if (!reason.tag().empty()) absl::StrAppend(out, reason.tag_field(), " ", reason.tag(), " of ");
    absl::StrAppendFormat(out, "%s (%.0f%%)", reason.node(), 100 * reason.score() / result.score());
  });
}

void PrintText(const v1::Recommendation& answer, const v1::RecommendOptions& options) {
  std::vector<std::vector<std::string>> table = {
      {"node", answer.fallback() ? "popularity" : "score"}};
  for (const v1::Recommendation::Result& result : answer.results()) {
    table.push_back({result.node(), result.is_new() ? "new"
                                    : result.fallback() && !answer.fallback()
                                        ? "trending"
                                        : absl::StrFormat("%.6g", result.score())});
  }
  AppendFieldColumns(answer.results(), options.fields(), table);
  if (options.reasons() > 0 && !answer.fallback()) table[0].emplace_back("because of");
  for (int i = 0; i < answer.results_size(); ++i) {
    if (!answer.results(i).reasons().empty())
      table[i + 1].push_back(FormatReasons(answer.results(i)));
  }
  if (!answer.results().empty()) {
    PrintTable(table);
    if (!answer.note().empty()) {
      absl::PrintF("These are %s: %s.\n", answer.fallback() ? "merely popular" : "not ranked",
                   answer.note());
    }
  } else if (answer.found() || answer.fallback()) {
    absl::PrintF("Nothing to recommend: %s.\n",
                 answer.note().empty() ? "the list ends before this page" : answer.note());
  } else {
    PrintLine("not found");
  }
  if (answer.reasons_truncated())
    PrintLine("The work cap left the last results without reasons; --max-work raises it.");
  if (answer.truncated()) PrintLine("The work cap cut the search short; --max-work raises it.");
  if (answer.found() || answer.fallback()) WarnOfUnknown("seed", answer.unknown_seeds());
  WarnOfUnknown("candidate", answer.unknown_candidates());
  if (answer.unknown_excluded().empty()) return;
  absl::FPrintF(stderr, "snapgraph: the graph lacks %s, such as %s\n",
                Count(answer.unknown_excluded_count(), "excluded key"),
                Quoted(answer.unknown_excluded(0)));
}

void Print(const Session& session, const RecommendArguments& arguments,
           const v1::RecommendQuery& query, const v1::Recommendation& answer, uint64_t revision) {
  if (session.json) return PrintJson(query, answer, revision, arguments.options);
  if (arguments.seeds.each)
    absl::PrintF("\nFor %s:\n", Printable(absl::StrJoin(SeedKeys(query), ", ")));
  PrintText(answer, arguments.options);
}

// What all the queries share.
absl::StatusOr<v1::RecommendQuery> ReadFilters(const RecommendArguments& arguments) {
  const auto read = [&](const std::vector<std::string>& keys,
                        const std::optional<std::string>& path,
                        google::protobuf::RepeatedPtrField<std::string>& field) {
    field.Assign(keys.begin(), keys.end());
    if (!path) return absl::OkStatus();
    return ReadKeyList(*path, arguments.seeds.encoding, [&](std::string_view key) {
      field.Add()->assign(key);
      return absl::OkStatus();
    });
  };
  v1::RecommendQuery query;
  SG_RETURN_IF_ERROR(read(arguments.exclude, arguments.exclude_file, *query.mutable_exclude()));
  SG_RETURN_IF_ERROR(
      read(arguments.candidates, arguments.candidate_file, *query.mutable_candidates()));
  query.set_only_candidates(arguments.candidate_file.has_value());
  return query;
}

absl::Status RecommendEach(const Session& session, const RecommendArguments& arguments,
                           const v1::RecommendQuery& filters) {
  v1::BatchRecommendRequest request;
  request.set_graph(arguments.graph);
  *request.mutable_options() = arguments.options;
  MissingKeys missing;
  size_t bytes = 0;
  const auto send = [&] {
    int next = 0;
    absl::Status status =
        session.client.BatchRecommend(request, [&](const v1::Recommendations& part) {
          for (const v1::Recommendation& answer : part.recommendations()) {
            Print(session, arguments, request.queries(next++), answer, part.revision());
            if (!answer.found() && !answer.fallback()) missing.Add(answer.unknown_seeds(0));
          }
          return absl::OkStatus();
        });
    request.clear_queries();
    bytes = 0;
    return status;
  };
  SG_RETURN_IF_ERROR(arguments.seeds.ForEach([&](std::string_view line) -> absl::Status {
    if (request.queries_size() == 100'000 || bytes > kRequestBytes) SG_RETURN_IF_ERROR(send());
    v1::RecommendQuery& query = *request.add_queries() = filters;
    for (const std::string& key : std::vector<std::string>(
             absl::StrSplit(std::string(line), '\t', absl::SkipWhitespace()))) {
      query.add_seeds()->mutable_node()->assign(TrimBlanks(key));
    }
    bytes += query.ByteSizeLong();
    return absl::OkStatus();
  }));
  SG_RETURN_IF_ERROR(send());
  return missing.Check(arguments.graph);
}

absl::Status Recommend(const Session& session, const RecommendArguments& arguments) {
  SG_ASSIGN_OR_RETURN(v1::RecommendQuery query, ReadFilters(arguments));
  if (arguments.seeds.each) {
    if (!arguments.weights.empty())
      return InvalidArgument("--weights is for seeds on the command line, not for --each");
    return RecommendEach(session, arguments, query);
  }
  const std::vector<std::string>& keys = arguments.seeds.keys;
  SG_RETURN_IF_ERROR(FillSeeds(keys, arguments.weights, *query.mutable_seeds()));
  v1::RecommendRequest request;
  request.set_graph(arguments.graph);
  *request.mutable_query() = query;
  *request.mutable_options() = arguments.options;
  SG_ASSIGN_OR_RETURN(const v1::RecommendResponse reply, session.client.Recommend(request));
  Print(session, arguments, query, reply.recommendation(), reply.revision());
  return absl::OkStatus();
}

}  // namespace

Action DeclareRecommend(CLI::App& command) {
  using Options = v1::RecommendOptions;
  const auto arguments = std::make_shared<RecommendArguments>();
  Options& options = arguments->options;
  AddGraph(command, arguments->graph);
  arguments->seeds.AddTo(command, "SEED", "A user, an item, or the items of a basket",
                         "A file of queries, one a line, with tabs between a basket's seeds");
  AddWeights(command, arguments->weights);
  AddFlag(command, "--session", options, &Options::set_session,
          "The seeds are one visitor's items, oldest first");
  AddChoice(command, "--method", options, &Options::set_method,
            {{"auto", v1::RECOMMEND_METHOD_UNSPECIFIED},
             {"next", v1::RECOMMEND_METHOD_NEXT},
             {"pagerank", v1::RECOMMEND_METHOD_PAGERANK}},
            "[auto: next in a timed graph of users and items]");
  AddListOptions(command, options);
  AddField(command, "--new-share", options, &Options::set_new_share,
           "From 0 to 1, the share of places for nodes with attributes and no edge [0]");
  AddField(command, "--top", options, &Options::set_top,
           "How many nodes to list [20, or all candidates]");
  AddFlag(command, "--include-seen", options, &Options::set_include_seen, "List what was seen too");
  command.add_option("--exclude", arguments->exclude, "A key never to list; may be repeated")
      ->allow_extra_args(false);
  command.add_option("--exclude-file", arguments->exclude_file, "A file of such keys, one a line");
  command.add_option("--candidate", arguments->candidates, "Rank only this key; may be repeated")
      ->allow_extra_args(false);
  command.add_option("--candidate-file", arguments->candidate_file,
                     "A file of such keys, one a line");
  AddField(command, "--damping", options, &Options::set_damping,
           "From 0 to 1, how much to hold back popular nodes [0; for PageRank from items, 0.35]");
  AddField(command, "--reasons", options, &Options::set_reasons,
           "How many seen nodes or tags to name for each result [0]");
  AddFlag(command, "--fallback", options, &Options::set_popular_fallback,
          "Fill the list with what is trending, or without times with what is popular");
  AddSettings(command, *options.mutable_settings(), "The method's settings");
  AddPushOptions(command, options, "0.3", "out");
  AddField(command, "--max-work", options, &Options::set_max_work,
           "The most edge visits for a query and its reasons [5000000]");
  return [arguments](const Session& session) { return Recommend(session, *arguments); };
}

}  // namespace snapgraph::cli
