#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {
namespace {

void PrintFeed(const v1::Feed& feed, bool json) {
  const std::map<std::string, uint64_t> skipped(feed.skipped().begin(), feed.skipped().end());
  if (json) {
    Json object = {{"graph", feed.graph()},
                   {"topic", feed.topic()},
                   {"layout", feed.layout()},
                   {"events", feed.events()},
                   {"lag", feed.has_lag() ? Json(feed.lag()) : Json()},
                   {"offsets", std::vector<int64_t>(feed.offsets().begin(), feed.offsets().end())},
                   {"stopped", feed.stopped()},
                   {"error", feed.error()},
                   {"bad_events", Json::array()}};
    AddSkipped(skipped, object);
    for (const v1::Feed::BadEvent& event : feed.bad_events())
      object["bad_events"].push_back({{"partition", event.partition()},
                                      {"offset", event.offset()},
                                      {"problem", event.problem()}});
    PrintLine(object.dump());
    return;
  }
  PrintLine(absl::StrFormat("%s follows %s: %s applied, %s to read", feed.graph(), feed.topic(),
                            Count(feed.events(), "event"),
                            feed.has_lag() ? absl::StrCat(feed.lag()) : "an unknown number"));
  PrintLine("Reading " + Printable(feed.layout()));
  if (!feed.error().empty())
    PrintLine((feed.stopped() ? "Stopped: " : "Held up: ") + Printable(feed.error()));
  PrintSkipped(skipped);
  for (const v1::Feed::BadEvent& event : feed.bad_events())
    PrintLine(absl::StrFormat("  partition %d, offset %d: %s", event.partition(), event.offset(),
                              Printable(event.problem())));
}

}  // namespace

Action DeclareAttach(CLI::App& command) {
  using Attach = v1::AttachFeedRequest;
  const auto request = std::make_shared<Attach>();
  AddGraph(command, *request->mutable_graph());
  command
      .add_option("TOPIC", *request->mutable_topic(),
                  "A topic of the server's Kafka, with a JSON object in each message")
      ->required();
  AddNames(command, "--columns",
           "The keys of SOURCE,TARGET[,WEIGHT]; a.b is b within a [worked out]",
           *request->mutable_columns());
  AddNames(command, "--kinds",
           "A,B prefixes the two keys with A: and B:; none takes them as they are",
           [request](const std::string& kind) {
             kind == "none" ? request->set_no_kinds(true) : request->add_kinds(kind);
           });
  AddFlag(command, "--unweighted", *request, &Attach::set_unweighted, "Ignore any weights");
  command.add_option("--time", *request->mutable_time(),
                     "The key of times, or none for the server's [worked out]");
  command.add_option("--event", *request->mutable_event(), "The key of event types");
  command
      .add_option("--dates", *request->mutable_dates(), "The order in a date such as 03/04/2021")
      ->check(CLI::IsMember({"dmy", "mdy"}));
  AddEventWeights(command, *request->mutable_event_types());
  AddChoice(command, "--duplicates", *request, &Attach::set_duplicates,
            {{"max", v1::ImportGraphRequest::DUPLICATES_MAX},
             {"sum", v1::ImportGraphRequest::DUPLICATES_SUM}},
            "Whether a pair keeps its largest weight, or they add up [max]");
  AddChoice(command, "--from", *request, &Attach::set_start,
            {{"earliest", Attach::START_EARLIEST}, {"latest", Attach::START_LATEST}},
            "Where to begin; a feed never goes back [where it is, or earliest]");
  return [request](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::Feed feed, session.client.AttachFeed(*request));
    PrintFeed(feed, session.json);
    return absl::OkStatus();
  };
}

Action DeclareDetach(CLI::App& command) {
  const auto request = std::make_shared<v1::DetachFeedRequest>();
  AddGraph(command, *request->mutable_graph());
  command.add_option("TOPIC", *request->mutable_topic(), "The feed's topic")->required();
  return [request](const Session& session) -> absl::Status {
    SG_RETURN_IF_ERROR(session.client.DetachFeed(request->graph(), request->topic()));
    PrintLine(
        session.json
            ? Json{{"graph", request->graph()}, {"topic", request->topic()}, {"detached", true}}
                  .dump()
            : absl::StrFormat("%s no longer follows %s", request->graph(), request->topic()));
    return absl::OkStatus();
  };
}

Action DeclareFeeds(CLI::App& command) {
  const auto graph = std::make_shared<std::string>();
  AddGraph(command, *graph);
  return [graph](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::vector<v1::Feed> feeds, session.client.ListFeeds(*graph));
    for (const v1::Feed& feed : feeds) PrintFeed(feed, session.json);
    if (feeds.empty() && !session.json) PrintLine(*graph + " has no feeds");
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
