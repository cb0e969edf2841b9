#include <cmath>
#include <memory>
#include <numeric>
#include <optional>

#include "client/cli/command.h"
#include "client/cli/output/signatures.h"
#include "formats/graphs/tu_collection.h"
#include "formats/vectors/npy_writer.h"

namespace snapgraph::cli {
namespace {

struct CollectionArguments {
  std::string path;
  std::string encoding = "UTF-8";
  std::optional<std::string> out;
  std::optional<std::string> distances;
  v1::SignatureOptions options;
};

using Rows = std::vector<std::vector<double>>;

absl::Status DescribeAll(const Client& client, std::span<const SmallGraph> graphs,
                         const v1::SignatureOptions& options, Client::Sink<v1::Signatures> sink) {
  for (size_t first = 0, next = 0; first < graphs.size(); first = next) {
    v1::DescribeCollectionRequest request;
    *request.mutable_options() = options;
    for (size_t bytes = 0; next < graphs.size() && next - first < 100'000 && bytes < kRequestBytes;
         ++next) {
      v1::InlineGraph& message = *request.add_graphs();
      message.set_nodes(graphs[next].nodes);
      message.mutable_sources()->Add(graphs[next].sources.begin(), graphs[next].sources.end());
      message.mutable_targets()->Add(graphs[next].targets.begin(), graphs[next].targets.end());
      bytes += message.ByteSizeLong();
    }
    const absl::Status status = client.DescribeCollection(request, sink);
    if (!status.ok() && first > 0)
      return Error(status.code(), "counting on from graph %d, %s", first, status.message());
    SG_RETURN_IF_ERROR(status);
  }
  return absl::OkStatus();
}

std::vector<double> DistancesFrom(std::span<const double> own, const Rows& rows) {
  std::vector<double> distances;
  distances.reserve(rows.size());
  for (const std::vector<double>& other : rows) {
    const auto square = [](double a, double b) { return (a - b) * (a - b); };
    distances.push_back(std::sqrt(
        std::transform_reduce(own.begin(), own.end(), other.begin(), 0.0, std::plus(), square)));
  }
  return distances;
}

absl::Status Describe(const Session& session, const CollectionArguments& arguments) {
  if (arguments.out && arguments.out == arguments.distances)
    return InvalidArgument("--out and --distances name the same file");
  std::optional<NpyWriter> out;
  std::optional<NpyWriter> distances;
  if (arguments.out) {
    SG_ASSIGN_OR_RETURN(out, NpyWriter::Create(*arguments.out));
  }
  if (arguments.distances) {
    SG_ASSIGN_OR_RETURN(distances, NpyWriter::Create(*arguments.distances));
  }
  if (!out && !distances && !session.json)
    return InvalidArgument("say where the results go: --out X.npy, --distances X.npy or --json");
  SG_ASSIGN_OR_RETURN(const std::vector<SmallGraph> graphs,
                      ReadTuCollection(arguments.path, arguments.encoding));

  Rows rows;  // For the distances.
  size_t done = 0;
  size_t dim = 0;
  uint64_t sampled = 0;
  uint64_t missed = 0;
  auto progress = std::make_unique<ProgressBar>("graph");
  SG_RETURN_IF_ERROR(
      DescribeAll(session.client, graphs, arguments.options, [&](const v1::Signatures& part) {
        for (const v1::Signature& signature : part.signatures()) {
          const std::span<const double> values(signature.values().data(),
                                               dim = signature.values_size());
          ++done;
          if (out) SG_RETURN_IF_ERROR(out->Append(std::to_string(done), values));
          if (distances) rows.emplace_back(values.begin(), values.end());
          sampled += signature.method() == v1::METHOD_EXACT ? 0 : 1;
          missed += signature.missed_tolerance() ? 1 : 0;
          if (out || distances) continue;
          Json object = {{"graph", done}};
          object.update(ToJson(signature));
          object["times"] = part.times();
          PrintLine(object.dump());
        }
        if (out || distances)
          progress->Update(done, static_cast<double>(done) / static_cast<double>(graphs.size()));
        return absl::OkStatus();
      }));
  progress.reset();
  if (missed > 0)
    absl::FPrintF(stderr, "snapgraph: the tolerance was not reached for %s\n",
                  Count(missed, "graph"));

  for (size_t i = 0; distances && i < rows.size(); ++i) {
    SG_RETURN_IF_ERROR(distances->Append(std::to_string(i + 1),
                                         std::span<const double>(DistancesFrom(rows[i], rows))));
  }
  if (out) SG_RETURN_IF_ERROR(out->Commit(dim));
  if (distances) SG_RETURN_IF_ERROR(distances->Commit(done));
  if (!out && !distances) return absl::OkStatus();
  PrintLine(session.json ? Json{{"graphs", done}, {"dim", dim}, {"approximate", sampled}}.dump()
                         : absl::StrFormat("Described %s by %s each; %d of them approximately",
                                           Count(done, "graph"), Count(dim, "value"), sampled));
  return absl::OkStatus();
}

}  // namespace

Action DeclareCollection(CLI::App& command) {
  const auto arguments = std::make_shared<CollectionArguments>();
  command
      .add_option("DIRECTORY", arguments->path,
                  "Holds NAME_A.txt and NAME_graph_indicator.txt, plain or packed")
      ->required();
  command.add_option("--out", arguments->out, "Write the signatures, a row a graph, to X.npy");
  command.add_option("--distances", arguments->distances, "Write all Euclidean distances to X.npy");
  command.add_option("--encoding", arguments->encoding,
                     "For files without a byte-order mark [UTF-8]");
  AddSignatureOptions(command, arguments->options);
  return [arguments](const Session& session) { return Describe(session, *arguments); };
}

}  // namespace snapgraph::cli
