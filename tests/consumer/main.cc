// Imports an edge, and prints the length of a node's vector.

#include <iostream>

#include "base/reason.h"
#include "client/cpp/client.h"

int main() {
  const snapgraph::Client client(snapgraph::ClientOptions::FromEnvironment());
  snapgraph::v1::ImportGraphRequest::Header header;
  header.set_graph("consumer");
  header.set_replace(true);
  const auto import = client.BeginImport(header);
  if (!import.ok() || !(*import)->Add("a", "b", 1).ok() || !(*import)->Commit().ok()) return 1;

  snapgraph::v1::EmbedRequest request;
  request.set_graph("consumer");
  request.set_node("c");
  if (snapgraph::ReasonOf(client.Embed(request).status()) != snapgraph::kNoSuchNode) return 1;
  request.set_node("a");
  std::cout << client.Embed(request).value().embedding().vector_size() << '\n';
}
