#include <memory>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/output/output.h"
#include "formats/tables/weights.h"
#include "proto/times.h"

namespace snapgraph::cli {
namespace {

absl::Status ListNeighbors(const Session& session, v1::ListNeighborsRequest request) {
  request.set_page_size(10'000);
  do {
    SG_ASSIGN_OR_RETURN(const v1::ListNeighborsResponse page,
                        session.client.ListNeighbors(request));
    for (const auto& neighbor : page.neighbors()) {
      const std::string weight = FormatFloat(neighbor.weight());
      const std::string time = FormatEventTime(ToMilliseconds(neighbor.time()));
      if (session.json) {
        const std::string stamp = neighbor.has_time()
                                      ? absl::StrFormat(R"(,"time":"%s","events":%s)", time,
                                                        ToJson(neighbor.events()).dump())
                                      : "";
        PrintLine(absl::StrFormat(R"({"node":%s,"weight":%s%s,"revision":%d})",
                                  Json(neighbor.node()).dump(), weight, stamp, page.revision()));
        continue;
      }
      std::string line = Printable(neighbor.node()) + "\t" + weight;
      if (neighbor.has_time()) line += "\t" + time;
      if (!neighbor.events().empty())
        line += "\t" + Printable(absl::StrJoin(neighbor.events(), "+"));
      PrintLine(line);
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return absl::OkStatus();
}

}  // namespace

Action DeclareNeighbors(CLI::App& command) {
  const auto request = std::make_shared<v1::ListNeighborsRequest>();
  AddGraph(command, *request->mutable_graph());
  command.add_option("NODE", *request->mutable_node(), "The node's key")->required();
  AddFlag(command, "--incoming", *request, &v1::ListNeighborsRequest::set_incoming,
          "In a directed graph, the edges that end at the node");
  AddFlag(command, "--dismissed", *request, &v1::ListNeighborsRequest::set_dismissed,
          "The pairs with a negative event instead");
  AddFlag(command, "--latest", *request, &v1::ListNeighborsRequest::set_latest,
          "In a timed graph, the latest 2,048 edges, newest first");
  return [request](const Session& session) { return ListNeighbors(session, *request); };
}

}  // namespace snapgraph::cli
