#include "client/cli/commands/models/model.h"

#include <map>
#include <memory>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/output/signatures.h"

namespace snapgraph::cli {
namespace {

using ModelCall = absl::StatusOr<v1::Model> (Client::*)(std::string_view, std::string_view) const;

Action DeclareModelCall(CLI::App& command, ModelCall call) {
  const auto names = std::make_shared<v1::GetModelRequest>();
  AddGraph(command, *names->mutable_graph());
  AddModel(command, *names->mutable_model(), "The model's name")->required();
  return [names, call](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::Model model,
                        (session.client.*call)(names->graph(), names->model()));
    PrintModels({&model, 1}, session.json);
    return absl::OkStatus();
  };
}

}  // namespace

void PrintModels(std::span<const v1::Model> models, bool json) {
  std::vector<std::vector<std::string>> table = {
      {"model", "method", "revision", "nodes", "dim", "published", "metrics"}};
  for (const v1::Model& model : models) {
    const std::map<std::string, std::string> parameters(model.parameters().begin(),
                                                        model.parameters().end());
    const std::map<std::string, double> metrics(model.metrics().begin(), model.metrics().end());
    const std::string published = FormatTime(model.create_time());
    table.push_back({model.name(), model.method() + (model.indexed() ? ", indexed" : ""),
                     absl::StrCat(model.revision()), absl::StrCat(model.nodes()),
                     absl::StrCat(model.dim()), published,
                     absl::StrJoin(metrics, ", ", absl::PairFormatter(" "))});
    if (!json) continue;
    PrintLine(Json{{"graph", model.graph()},
                   {"model", model.name()},
                   {"method", model.method()},
                   {"revision", model.revision()},
                   {"nodes", model.nodes()},
                   {"dim", model.dim()},
                   {"clusters", model.clusters()},
                   {"indexed", model.indexed()},
                   {"parameters", parameters},
                   {"metrics", metrics},
                   {"published", published}}
                  .dump());
  }
  if (!json) PrintTable(table);
}

Action DeclareModels(CLI::App& command) {
  const auto graph = std::make_shared<std::string>();
  AddGraph(command, *graph);
  return [graph](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::vector<v1::Model> models, session.client.ListModels(*graph));
    PrintModels(models, session.json);
    return absl::OkStatus();
  };
}

Action DeclarePublish(CLI::App& command) {
  return DeclareModelCall(command, &Client::PublishModel);
}

Action DeclareDropModel(CLI::App& command) { return DeclareModelCall(command, &Client::DropModel); }

}  // namespace snapgraph::cli
