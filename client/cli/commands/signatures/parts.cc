#include <memory>
#include <string>
#include <vector>

#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/output/signatures.h"

namespace snapgraph::cli {
namespace {

struct PartsArguments {
  v1::DescribePartsRequest request;
  KeyArguments nodes;
};

absl::Status DescribeEgos(const Session& session, PartsArguments& arguments) {
  v1::DescribePartsRequest& request = arguments.request;
  google::protobuf::RepeatedPtrField<std::string> keys;
  return arguments.nodes.SendInBatches(keys, 100'000, [&] {
    request.clear_parts();
    for (const std::string& key : keys) request.add_parts()->add_nodes(key);
    auto key = keys.begin();
    return session.client.DescribeParts(request, [&](const v1::Signatures& part) {
      for (v1::Signature signature : part.signatures()) {
        *signature.mutable_times() = part.times();
        if (!session.json) PrintLine(Printable(*key));
        PrintSignature(signature, {{"node", *key++}}, session.json);
      }
      return absl::OkStatus();
    });
  });
}

absl::Status DescribeSet(const Session& session, PartsArguments& arguments) {
  SG_ASSIGN_OR_RETURN(const std::vector<std::string> keys, arguments.nodes.ReadAll());
  arguments.request.add_parts()->mutable_nodes()->Assign(keys.begin(), keys.end());
  return session.client.DescribeParts(arguments.request, [&](const v1::Signatures& part) {
    v1::Signature signature = part.signatures(0);
    *signature.mutable_times() = part.times();
    PrintSignature(signature, {{"graph", arguments.request.graph()}}, session.json);
    return absl::OkStatus();
  });
}

Action DeclareParts(CLI::App& command, uint32_t hops,
                    absl::Status (*run)(const Session&, PartsArguments&)) {
  const auto arguments = std::make_shared<PartsArguments>();
  v1::DescribePartsRequest& request = arguments->request;
  request.set_hops(hops);
  AddGraph(command, *request.mutable_graph());
  arguments->nodes.AddTo(command, "NODE", "The nodes' keys", "A file of keys, one a line");
  AddField(command, "--hops", request, &v1::DescribePartsRequest::set_hops,
           absl::StrFormat("Take in the nodes within this many edges [%d]", hops));
  AddSignatureOptions(command, *request.mutable_options());
  return [arguments, run](const Session& session) { return run(session, *arguments); };
}

}  // namespace

Action DeclareDescribeEgos(CLI::App& command) { return DeclareParts(command, 1, DescribeEgos); }
Action DeclareDescribePart(CLI::App& command) { return DeclareParts(command, 0, DescribeSet); }

}  // namespace snapgraph::cli
