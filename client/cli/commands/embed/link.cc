#include <array>
#include <memory>
#include <optional>

#include "base/newer_than_model.h"
#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/output/vectors.h"
#include "formats/graphs/edge_lists/edge_list.h"

namespace snapgraph::cli {
namespace {

struct LinkArguments {
  v1::ScoreLinksRequest request;
  PairArguments pairs;
  std::optional<std::string> out;
};

absl::Status Report(const v1::Link& link, VectorOutput& output) {
  const std::array keys = {link.source(), link.target()};
  Json fields = {{"source", link.source()}, {"target", link.target()}};
  if (!link.found()) {
    output.AddMissing(keys, std::move(fields), link.newer_than_model());
    return absl::OkStatus();
  }
  fields.update({{"dot", link.dot()},
                 {"cosine", link.cosine()},
                 {"common_neighbors", link.common_neighbors()},
                 {"adamic_adar", link.adamic_adar()},
                 {"degree_product", link.degree_product()}});
  std::string notes = absl::StrFormat("dot %.6g\tcosine %.6g", link.dot(), link.cosine());
  if (link.vector().empty())
    absl::StrAppendFormat(&notes, "\tcommon %d\tadamic-adar %.6g\tdegree-product %.0f",
                          link.common_neighbors(), link.adamic_adar(), link.degree_product());
  return output.Add(keys, notes, std::move(fields), link.vector());
}

absl::Status Link(const Session& session, LinkArguments& arguments) {
  auto& [request, pairs, out] = arguments;
  if (out && request.edge_operator() == v1::EDGE_OPERATOR_UNSPECIFIED) {
    return InvalidArgument("--out writes edge vectors; say which with --operator");
  }
  SG_ASSIGN_OR_RETURN(VectorOutput output, VectorOutput::Open(out, session.json));
  std::optional<ProgressBar> progress;
  if (output.leaves_terminal_free()) progress.emplace("pair");
  uint64_t received = 0;
  absl::Status missing;
  const auto receive = [&](const v1::Links& part) -> absl::Status {
    SG_RETURN_IF_ERROR(output.SetSpace(part.space(), part.revision()));
    for (const v1::Link& link : part.links()) {
      SG_RETURN_IF_ERROR(Report(link, output));
      if (link.found() || !missing.ok()) continue;
      const std::string either = Quoted(link.source()) + " or " + Quoted(link.target());
      missing = link.newer_than_model()
                    ? NewerThanModelError(either)
                    : Error(absl::StatusCode::kNotFound,
                            "graph %s lacks %s; keys must match exactly, with any kind's prefix "
                            "(--kinds)",
                            Quoted(request.graph()), either);
    }
    if (progress) progress->Update(received += part.links_size(), std::nullopt);
    return absl::OkStatus();
  };
  size_t bytes = 0;
  const auto add = [&](std::string_view source, std::string_view target) -> absl::Status {
    if (request.sources_size() == 1'000'000 || bytes > kRequestBytes) {
      SG_RETURN_IF_ERROR(session.client.ScoreLinks(request, receive));
      request.clear_sources();
      request.clear_targets();
      bytes = 0;
    }
    request.add_sources()->assign(source);
    request.add_targets()->assign(target);
    bytes += source.size() + target.size();
    return absl::OkStatus();
  };
  if (pairs.second) {
    SG_ASSIGN_OR_RETURN(const auto keys, pairs.Keys());
    SG_RETURN_IF_ERROR(add(keys[0], keys[1]));
  } else {
    pairs.file.unweighted = true;
    pairs.file.time = kNoColumn;
    SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(pairs.first, pairs.file.encoding));
    SG_ASSIGN_OR_RETURN(EdgeListReader reader, EdgeListReader::OpenPairs(lines, pairs.file));
    SG_RETURN_IF_ERROR(reader.ReadAll([&](const EdgeRow& row) {
      return row.is_node ? absl::OkStatus() : add(row.source, row.target);
    }));
  }
  SG_RETURN_IF_ERROR(session.client.ScoreLinks(request, receive));
  progress.reset();
  SG_RETURN_IF_ERROR(output.Finish());
  return missing;
}

}  // namespace

Action DeclareLink(CLI::App& command) {
  const auto arguments = std::make_shared<LinkArguments>();
  v1::ScoreLinksRequest& request = arguments->request;

  AddGraph(command, *request.mutable_graph());
  arguments->pairs.AddTo(command);
  AddChoice(command, "--operator", request, &v1::ScoreLinksRequest::set_edge_operator,
            {{"average", v1::EDGE_OPERATOR_AVERAGE},
             {"concatenate", v1::EDGE_OPERATOR_CONCATENATE},
             {"hadamard", v1::EDGE_OPERATOR_HADAMARD},
             {"l1", v1::EDGE_OPERATOR_L1},
             {"l2", v1::EDGE_OPERATOR_L2}},
            "Also make each pair's edge vector");
  AddFlag(command, "--normalize", request, &v1::ScoreLinksRequest::set_normalize,
          "Scale the nodes' vectors to length 1 first");
  command.add_option("--out", arguments->out, VectorOutput::kOutHelp);
  AddEmbedOptions(command, *request.mutable_options());
  return [arguments](const Session& session) { return Link(session, *arguments); };
}

}  // namespace snapgraph::cli
