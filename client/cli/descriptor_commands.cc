#include <map>
#include <memory>

#include "client/cli/command.h"
#include "client/cli/output.h"

namespace snapgraph::cli {
namespace {

using Options = v1::SignatureOptions;

template <class Enum>
void AddChoice(CLI::App& command, const std::string& name, Options& options,
               void (Options::*set)(Enum), const std::map<std::string, Enum>& choices,
               const std::string& help) {
  const auto choose = [&options, set, choices](const std::string& choice) {
    (options.*set)(choices.at(choice));
  };
  command.add_option_function<std::string>(name, choose, help)->check(CLI::IsMember(choices));
}

void AddSignatureOptions(CLI::App& command, Options& options) {
  command.add_option("--descriptor", "What to describe a graph by [heat]")
      ->check(CLI::IsMember({"heat"}));
  AddChoice(
      command, "--method", options, &Options::set_method,
      {{"auto", v1::METHOD_UNSPECIFIED}, {"exact", v1::METHOD_EXACT}, {"slaq", v1::METHOD_SLAQ}},
      "auto is exact where that is quick [auto]");
  AddChoice(command, "--normalization", options, &Options::set_normalization,
            {{"empty", v1::NORMALIZATION_EMPTY},
             {"complete", v1::NORMALIZATION_COMPLETE},
             {"none", v1::NORMALIZATION_NONE}},
            "Which graph's trace to divide by [empty]");
  AddField(command, "--probes", options, &Options::set_probes, "SLaQ's random probes [48]");
  AddField(command, "--steps", options, &Options::set_steps, "SLaQ's steps for each probe [20]");
  AddField(command, "--seed", options, &Options::set_seed, "Seeds SLaQ's probes [0]");
}

std::string MethodName(const v1::Signature& signature) {
  return signature.method() == v1::METHOD_EXACT ? "exact" : "slaq";
}

void Print(const std::string& graph, const v1::Signature& signature, bool json) {
  if (json) {
    PrintLine(Json{{"graph", graph},
                   {"revision", signature.revision()},
                   {"descriptor", "heat"},
                   {"method", MethodName(signature)},
                   {"times", signature.times()},
                   {"values", signature.values()},
                   {"errors", signature.errors()}}
                  .dump());
    return;
  }
  constexpr int kRows = 9;
  std::vector<std::vector<std::string>> table = {{"time", "heat", "error"}};
  for (int row = 0; row < kRows; ++row) {
    const int i = row * (signature.times_size() - 1) / (kRows - 1);
    table.push_back({absl::StrFormat("%.3g", signature.times(i)),
                     absl::StrFormat("%.6g", signature.values(i)),
                     absl::StrFormat("%.1g", signature.errors(i))});
  }
  PrintTable(table);
  absl::PrintF("Revision %d, method %s. These are %d of %d timescales; --json prints them all.\n",
               signature.revision(), MethodName(signature), kRows, signature.times_size());
}

}  // namespace

Action DeclareDescribe(CLI::App& command) {
  const auto request = std::make_shared<v1::DescribeGraphRequest>();
  command.add_option("GRAPH", *request->mutable_graph(), "The graph's name")->required();
  AddSignatureOptions(command, *request->mutable_options());
  return [request](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::Signature signature, session.client.DescribeGraph(*request));
    Print(request->graph(), signature, session.json);
    return absl::OkStatus();
  };
}

Action DeclareCompare(CLI::App& command) {
  const auto request = std::make_shared<v1::CompareGraphsRequest>();
  command.add_option("FIRST", *request->mutable_first(), "One graph's name")->required();
  command.add_option("SECOND", *request->mutable_second(), "The other's")->required();
  AddSignatureOptions(command, *request->mutable_options());
  return [request](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const auto reply, session.client.CompareGraphs(*request));
    if (session.json) {
      PrintLine(
          Json{{"distance", reply.distance()},
               {"error", reply.error()},
               {"revisions", {reply.first().revision(), reply.second().revision()}},
               {"methods", Json::array({MethodName(reply.first()), MethodName(reply.second())})}}
              .dump());
    } else {
      PrintTable(
          {{"distance", "error"},
           {absl::StrFormat("%.6g", reply.distance()), absl::StrFormat("%.1g", reply.error())}});
    }
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
