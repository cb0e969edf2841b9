#ifndef SNAPGRAPH_CLIENT_CPP_CLIENT_H_
#define SNAPGRAPH_CLIENT_CPP_CLIENT_H_

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph {

struct ClientOptions {
  std::string address = "127.0.0.1:50051";

  // Each call's deadline, counted from its start. The server stops the work when it passes.
  std::optional<std::chrono::milliseconds> timeout;
};

// A blocking client for one server. It hides batching and paging; snapgraph.proto documents the
// messages and the status codes. It connects on first use, and reconnects as needed. Thread-safe,
// and cheap to copy: copies share the connection.
class Client {
 public:
  // An import under way. Nothing changes unless Commit() succeeds; destroying it before then
  // abandons the import. One thread at a time.
  class Import {
   public:
    virtual ~Import() = default;

    // Edges are sent in batches, so the server's refusal of one may surface on a later call. After
    // an error, every call returns that error.
    virtual absl::Status Add(std::string_view source, std::string_view target, float weight) = 0;
    virtual absl::StatusOr<v1::ImportGraphResponse> Commit() = 0;
  };

  // Receives each message of a stream. An error cancels the call, which then returns it.
  using EmbeddingsSink = absl::FunctionRef<absl::Status(const v1::Embeddings&)>;

  explicit Client(ClientOptions options = {});

  absl::StatusOr<std::unique_ptr<Import>> BeginImport(
      const v1::ImportGraphRequest::Header& header) const;
  absl::StatusOr<v1::Graph> GetGraph(std::string_view graph) const;
  absl::StatusOr<std::vector<v1::Graph>> ListGraphs() const;
  absl::StatusOr<v1::Graph> DropGraph(std::string_view graph) const;

  // All results, in one message.
  absl::StatusOr<v1::PageRankResponse> PageRank(const v1::PageRankRequest& request) const;

  absl::StatusOr<v1::EmbedResponse> Embed(const v1::EmbedRequest& request) const;
  absl::Status BatchEmbed(const v1::BatchEmbedRequest& request, EmbeddingsSink sink) const;
  absl::Status EmbedAll(const v1::EmbedAllRequest& request, EmbeddingsSink sink) const;

  absl::StatusOr<v1::Signature> DescribeGraph(const v1::DescribeGraphRequest& request) const;
  absl::StatusOr<v1::CompareGraphsResponse> CompareGraphs(
      const v1::CompareGraphsRequest& request) const;

 private:
  class Connection;
  class ImportStream;

  std::shared_ptr<Connection> connection_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_CPP_CLIENT_H_
