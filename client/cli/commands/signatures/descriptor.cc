#include <unistd.h>

#include <memory>

#include "base/text.h"
#include "client/cli/commands/job.h"
#include "client/cli/output/signatures.h"

namespace snapgraph::cli {
namespace {

struct DescribeArguments {
  v1::StartJobRequest work;
  bool detach = false;
};

// Only a job can show its progress, but a job queues behind other jobs. So the work runs as a job
// only if it may be slow and a person is watching.
absl::StatusOr<bool> ShouldRunAsJob(const Session& session, const v1::StartJobRequest& work) {
  if (isatty(STDERR_FILENO) == 0 || session.timeout) return false;
  if (work.has_find_nearest_graphs()) return true;
  const auto& pair = work.compare_graphs();
  for (const std::string& name : work.has_compare_graphs()
                                     ? std::vector{pair.first(), pair.second()}
                                     : std::vector{work.describe_graph().graph()}) {
    SG_ASSIGN_OR_RETURN(const v1::Graph graph, session.client.GetGraph(name));
    if (graph.nodes() > 2000) return true;
  }
  return false;
}

absl::Status Run(const Session& session, const DescribeArguments& arguments) {
  const auto& [work, detach] = arguments;
  SG_ASSIGN_OR_RETURN(const bool as_job, detach ? true : ShouldRunAsJob(session, work));
  if (as_job) {
    const auto begin = [&] { return session.client.StartJob(arguments.work); };
    const absl::StatusOr<v1::Job> job = begin();
    if (job.ok()) return FollowJob(session, *job, detach, begin);
    // A replica runs no jobs, but answers the call.
    if (detach || !absl::IsFailedPrecondition(job.status())) return job.status();
  }
  v1::JobResult result;
  if (work.has_describe_graph()) {
    SG_ASSIGN_OR_RETURN(*result.mutable_describe_graph(),
                        session.client.DescribeGraph(work.describe_graph()));
  } else if (work.has_compare_graphs()) {
    SG_ASSIGN_OR_RETURN(*result.mutable_compare_graphs(),
                        session.client.CompareGraphs(work.compare_graphs()));
  } else {
    SG_ASSIGN_OR_RETURN(*result.mutable_find_nearest_graphs(),
                        session.client.FindNearestGraphs(work.find_nearest_graphs()));
  }
  PrintResult(result,
              work.has_describe_graph() ? work.describe_graph().graph()
                                        : work.find_nearest_graphs().graph(),
              session.json);
  return absl::OkStatus();
}

Action Detachable(CLI::App& command, const std::shared_ptr<DescribeArguments>& arguments) {
  command.add_flag("--detach", arguments->detach, "Start a job and return at once");
  return [arguments](const Session& session) { return Run(session, *arguments); };
}

struct DriftArguments {
  void set_since(uint64_t revision) { since = revision; }

  v1::MeasureDriftRequest request;
  std::optional<uint64_t> since;
};

absl::Status PrintSeries(const Session& session, const v1::MeasureDriftRequest& request) {
  SG_ASSIGN_OR_RETURN(const v1::MeasureDriftResponse reply, session.client.MeasureDrift(request));
  std::vector<std::vector<std::string>> table = {
      {"revision", "computed", "step", "from the first", "anomaly"}};
  for (const v1::DriftStep& step : reply.steps()) {
    const std::string computed = FormatTime(step.create_time());
    table.push_back(
        {std::to_string(step.revision()), computed, absl::StrFormat("%.4g", step.distance()),
         absl::StrFormat("%.4g", step.from_first()), absl::StrFormat("%.1f", step.anomaly())});
    if (session.json)
      PrintLine(Json{{"revision", step.revision()},
                     {"computed", computed},
                     {"distance", step.distance()},
                     {"error", step.error()},
                     {"from_first", step.from_first()},
                     {"anomaly", step.anomaly()}}
                    .dump());
  }
  if (!session.json) PrintTable(table);
  return absl::OkStatus();
}

absl::Status Drift(const Session& session, DriftArguments arguments) {
  auto& [request, since] = arguments;
  if (request.series()) return PrintSeries(session, request);
  v1::MeasureDriftResponse all;
  do {
    SG_ASSIGN_OR_RETURN(const v1::MeasureDriftResponse page, session.client.MeasureDrift(request));
    if (all.revision() != 0 && all.revision() != page.revision())
      return absl::AbortedError("the graph changed between two pages; run again");
    all.set_revision(page.revision());
    for (const v1::GraphDistance& past : page.earlier()) {
      if (past.revision() == since.value_or(past.revision())) *all.add_earlier() = past;
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty() && (!since || all.earlier().empty()));
  if (since && all.earlier().empty()) {
    return Error(absl::StatusCode::kNotFound,
                 "graph %s has no earlier signature of revision %d with these options; leave out "
                 "--since to list those that it has",
                 Quoted(request.graph()), *since);
  }
  if (!session.json && all.earlier().empty()) {
    absl::PrintF(
        "Revision %d is the first with such a signature. Later ones will be compared with it.\n",
        all.revision());
    return absl::OkStatus();
  }
  PrintDistances(all.earlier(), {{"graph", request.graph()}, {"revision", all.revision()}},
                 session.json);
  if (!session.json) absl::PrintF("Each is compared with revision %d.\n", all.revision());
  return absl::OkStatus();
}

}  // namespace

Action DeclareDescribe(CLI::App& command) {
  using Request = v1::DescribeGraphRequest;
  const auto arguments = std::make_shared<DescribeArguments>();
  Request& request = *arguments->work.mutable_describe_graph();
  AddGraph(command, *request.mutable_graph());
  AddSignatureOptions(command, *request.mutable_options());
  AddField(command, "--revision", request, &Request::set_revision,
           "A past revision, whose signature was kept");
  AddFlag(command, "--recompute", request, &Request::set_recompute,
          "Even if the signature was kept");
  return Detachable(command, arguments);
}

Action DeclareCompare(CLI::App& command) {
  const auto arguments = std::make_shared<DescribeArguments>();
  v1::CompareGraphsRequest& request = *arguments->work.mutable_compare_graphs();
  command.add_option("FIRST", *request.mutable_first(), "One graph's name")->required();
  command.add_option("SECOND", *request.mutable_second(), "The other's")->required();
  AddSignatureOptions(command, *request.mutable_options());
  AddMetric(command, request);
  return Detachable(command, arguments);
}

Action DeclareNearest(CLI::App& command) {
  const auto arguments = std::make_shared<DescribeArguments>();
  v1::FindNearestGraphsRequest& request = *arguments->work.mutable_find_nearest_graphs();
  AddGraph(command, *request.mutable_graph());
  AddField(command, "--top", request, &v1::FindNearestGraphsRequest::set_top,
           "How many graphs to list [10]");
  AddSignatureOptions(command, *request.mutable_options());
  AddMetric(command, request);
  return Detachable(command, arguments);
}

Action DeclareDrift(CLI::App& command) {
  const auto arguments = std::make_shared<DriftArguments>();
  AddGraph(command, *arguments->request.mutable_graph());
  AddFlag(command, "--series", arguments->request, &v1::MeasureDriftRequest::set_series,
          "List each step between two signatures, with how unusual it is");
  AddField(command, "--since", *arguments, &DriftArguments::set_since, "Only this earlier revision")
      ->excludes("--series");
  AddSignatureOptions(command, *arguments->request.mutable_options());
  AddMetric(command, arguments->request);
  return [arguments](const Session& session) { return Drift(session, *arguments); };
}

}  // namespace snapgraph::cli
