// The commands that measure and tune recommendations.

#include <memory>
#include <string>

#include "client/cli/command.h"
#include "client/cli/commands/job.h"
#include "formats/tables/times.h"
#include "proto/times.h"

namespace snapgraph::cli {
namespace {

void AddEvaluationOptions(CLI::App& command, v1::EvaluationOptions& options) {
  using Options = v1::EvaluationOptions;
  command.add_option("--kind", *options.mutable_kind(), "The kind to recommend [the items']");
  AddChoice(command, "--split", options, &Options::set_split,
            {{"last", Options::SPLIT_LAST}, {"time", Options::SPLIT_TIME}},
            "Hold out each user's last item, or everything after a time [last]");
  AddField(command, "--top", options, &Options::set_top,
           "The length of each list [10; by time, 20]");
  AddParsed(command, "--after", "The time to split at [after 60% and after 75% of the edges]",
            [&options](const std::string& text) -> absl::Status {
              SG_ASSIGN_OR_RETURN(const int64_t time, ParseOneTime(text));
              FillTime(time, *options.mutable_after());
              return absl::OkStatus();
            });
  AddDuration(command, "--horizon", "How long after that time an item counts [14d]",
              [&options] { return options.mutable_horizon(); });
  AddField(command, "--users", options, &Options::set_users,
           "The most users to ask for in one split [50000]");
  AddSettings(command, *options.mutable_settings(), "The methods' settings");
}

template <class Request>
Action DeclareExperiment(CLI::App& command, const std::shared_ptr<Request>& request,
                         absl::StatusOr<v1::Job> (Client::*start)(const Request&) const) {
  const auto detach = std::make_shared<bool>();
  AddGraph(command, *request->mutable_graph());
  AddEvaluationOptions(command, *request->mutable_options());
  command.add_flag("--detach", *detach, "Start the job, and do not wait for it");
  return [request, start, detach](const Session& session) -> absl::Status {
    const auto begin = [&] { return (session.client.*start)(*request); };
    SG_ASSIGN_OR_RETURN(const v1::Job job, begin());
    return FollowJob(session, job, *detach, begin);
  };
}

}  // namespace

Action DeclareEvaluate(CLI::App& command) {
  return DeclareExperiment(command, std::make_shared<v1::EvaluateRequest>(), &Client::Evaluate);
}

Action DeclareTune(CLI::App& command) {
  const auto request = std::make_shared<v1::TuneRequest>();
  AddFlag(command, "--save", *request, &v1::TuneRequest::set_save,
          "Make what it finds the graph's defaults");
  return DeclareExperiment(command, request, &Client::Tune);
}

}  // namespace snapgraph::cli
