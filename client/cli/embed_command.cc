#include <unistd.h>

#include <array>
#include <charconv>
#include <memory>
#include <optional>

#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/output.h"
#include "client/formats/field_splitter.h"
#include "client/formats/line_reader.h"
#include "client/formats/npy_writer.h"

namespace snapgraph::cli {
namespace {

struct Arguments {
  std::string graph;
  std::vector<std::string> nodes;
  std::optional<std::string> each;
  std::string encoding = "UTF-8";
  bool all = false;
  std::optional<std::string> out;
  v1::EmbedOptions options;
};

// Each number in the fewest digits that read back as the same float32.
std::string Join(const google::protobuf::RepeatedField<float>& vector, char separator) {
  std::string text;
  std::array<char, 32> digits{};
  for (const float value : vector) {
    if (!text.empty()) text += separator;
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
  }
  return text;
}

// Prints the embeddings as they arrive, or writes them to a .npy file.
class Receiver {
 public:
  Receiver(const Arguments& arguments, bool json, std::optional<NpyWriter> file)
      : arguments_(arguments), json_(json), file_(std::move(file)) {
    if (file_ || isatty(STDOUT_FILENO) == 0) progress_.emplace("node");
  }

  absl::Status operator()(const v1::Embeddings& part) {
    if (received_ > 0 && part.space().fingerprint() != space_.fingerprint()) {
      return absl::AbortedError(
          "the graph changed size meanwhile, so its vectors are not comparable; run again, or pin "
          "--scale");
    }
    space_ = part.space();
    revision_ = part.revision();
    for (const v1::Embedding& embedding : part.embeddings()) {
      ++received_;
      if (!embedding.found() && missing_++ == 0) first_missing_ = embedding.node();
      if (!file_) {
        Print(embedding);
      } else if (embedding.found()) {
        const std::span<const float> vector(embedding.vector().data(), embedding.vector_size());
        SG_RETURN_IF_ERROR(file_->Append(embedding.node(), vector));
      }
    }
    if (progress_) {
      const double share = static_cast<double>(received_) / static_cast<double>(part.total());
      progress_->Update(received_, share <= 1 ? std::optional(share) : std::nullopt);
    }
    return absl::OkStatus();
  }

  absl::Status Finish() {
    progress_.reset();
    // With nothing to write, an earlier file of that name is worth more than an empty one.
    if (file_ && arguments_.out && (missing_ == 0 || file_->rows() > 0)) {
      SG_RETURN_IF_ERROR(file_->Commit(space_.dim()));
      PrintSummary(*arguments_.out, file_->rows());
    }
    if (missing_ == 0) return absl::OkStatus();
    return Error(
        absl::StatusCode::kNotFound,
        "graph %s has no node %s%s; keys must match exactly, with any kind's prefix",
        Quoted(arguments_.graph), Quoted(first_missing_),
        missing_ > 1 ? absl::StrFormat(", nor %d more of those asked for", missing_ - 1) : "");
  }

 private:
  void AddContext(Json& json) const {
    json.update({{"revision", revision_},
                 {"scale", space_.scale()},
                 {"fingerprint", space_.fingerprint()}});
  }

  void Print(const v1::Embedding& embedding) const {
    if (!json_) {
      absl::PrintF("%s\t%s\n", Printable(embedding.node()),
                   embedding.found() ? Join(embedding.vector(), ' ') : "not found");
      return;
    }
    Json json = {{"node", embedding.node()}, {"found", embedding.found()}};
    if (embedding.found()) json["residual"] = embedding.residual();
    AddContext(json);
    std::string line = json.dump();
    line.pop_back();  // The vector is added as text: the library would print it as doubles.
    absl::PrintF("%s,\"vector\":%s}\n", line,
                 embedding.found() ? "[" + Join(embedding.vector(), ',') + "]" : "null");
  }

  void PrintSummary(const std::string& path, uint64_t rows) const {
    const std::string keys = NpyWriter::KeysPath(path);
    if (!json_) {
      absl::PrintF("Wrote %s of %d dimensions to %s, and the keys to %s (revision %d)\n",
                   Count(rows, "vector"), space_.dim(), Printable(path), Printable(keys),
                   revision_);
      return;
    }
    Json json = {{"out", path},
                 {"keys", keys},
                 {"vectors", rows},
                 {"not_found", missing_},
                 {"dim", space_.dim()}};
    AddContext(json);
    PrintLine(json.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  const Arguments& arguments_;
  const bool json_;
  std::optional<NpyWriter> file_;
  std::optional<ProgressBar> progress_;
  v1::EmbeddingSpace space_;
  uint64_t revision_ = 0;
  uint64_t received_ = 0;
  uint64_t missing_ = 0;
  std::string first_missing_;
};

// Sends the file's keys in as few calls as the server's limits allow: usually one, of one revision.
absl::Status EmbedEach(const Client& client, LineReader lines, v1::BatchEmbedRequest request,
                       Receiver& receiver) {
  constexpr int kMaxKeys = 1'000'000;
  constexpr size_t kMaxBytes = size_t{48} << 20;
  size_t bytes = 0;
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, lines.Next());
    if (!line) break;
    const std::string_view key = TrimBlanks(*line);
    if (key.empty()) continue;
    if (request.nodes_size() == kMaxKeys || bytes > kMaxBytes) {
      SG_RETURN_IF_ERROR(client.BatchEmbed(request, std::ref(receiver)));
      request.clear_nodes();
      bytes = 0;
    }
    request.add_nodes()->assign(key);
    bytes += key.size();
  }
  if (request.nodes().empty()) return lines.ErrorAt(0, "found no keys; put one on each line");
  return client.BatchEmbed(request, std::ref(receiver));
}

absl::Status Embed(const Session& session, const Arguments& arguments) {
  if (int{!arguments.nodes.empty()} + int{arguments.each.has_value()} + int{arguments.all} != 1) {
    return InvalidArgument("say which nodes to embed: either their keys, --each FILE or --all");
  }
  std::optional<NpyWriter> file;
  if (arguments.out) {
    SG_ASSIGN_OR_RETURN(file, NpyWriter::Create(*arguments.out));
  }
  Receiver receiver(arguments, session.json, std::move(file));
  const auto new_request = [&]<class Request>(Request request) {
    request.set_graph(arguments.graph);
    *request.mutable_options() = arguments.options;
    return request;
  };
  if (arguments.all) {
    SG_RETURN_IF_ERROR(
        session.client.EmbedAll(new_request(v1::EmbedAllRequest()), std::ref(receiver)));
  } else if (arguments.each) {
    SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(*arguments.each, arguments.encoding));
    SG_RETURN_IF_ERROR(EmbedEach(session.client, std::move(lines),
                                 new_request(v1::BatchEmbedRequest()), receiver));
  } else {
    v1::BatchEmbedRequest request = new_request(v1::BatchEmbedRequest());
    request.mutable_nodes()->Assign(arguments.nodes.begin(), arguments.nodes.end());
    SG_RETURN_IF_ERROR(session.client.BatchEmbed(request, std::ref(receiver)));
  }
  return receiver.Finish();
}

}  // namespace

Action DeclareEmbed(CLI::App& command) {
  const auto arguments = std::make_shared<Arguments>();
  v1::EmbedOptions& options = arguments->options;
  command.add_option("GRAPH", arguments->graph, "The graph's name")->required();
  command.add_option("NODE", arguments->nodes, "The nodes' keys");
  command.add_option("--each", arguments->each, "A file of keys, one a line; - for standard input");
  command.add_option("--encoding", arguments->encoding, "That file's encoding [UTF-8]");
  command.add_flag("--all", arguments->all, "Every node");
  command.add_option("--out", arguments->out, "Write X.npy and X.keys.txt instead of printing");
  AddField(command, "--dim", options, &v1::EmbedOptions::set_dim, "The vectors' length [512]");
  AddPushOptions(command, options);
  AddField(command, "--scale", options, &v1::EmbedOptions::set_scale,
           "The n in ln(n * PageRank) [the graph's, or a power of two near its size]");
  AddField(command, "--hash-seed", options, &v1::EmbedOptions::set_hash_seed,
           "Picks the buckets and signs [0]");
  command.add_flag_callback(
      "--settled-only", [&] { options.set_settled_only(true); },
      "Leave the residual mass out, as the published method does");
  return [arguments](const Session& session) { return Embed(session, *arguments); };
}

}  // namespace snapgraph::cli
