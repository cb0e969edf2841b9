// Embeddings, links and their options, to and from messages.

#ifndef SNAPGRAPH_SERVER_EMBED_EMBED_MESSAGES_H_
#define SNAPGRAPH_SERVER_EMBED_EMBED_MESSAGES_H_

#include <optional>

#include "absl/strings/str_format.h"
#include "server/embed/embedder.h"
#include "server/embed/link_scorer.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/embed.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Embedder> PrepareEmbedder(Engine& engine, std::string_view graph,
                                         const v1::EmbedOptions& message);
absl::StatusOr<std::optional<EdgeOperator>> ConvertEdgeOperator(v1::EdgeOperator edge_operator);

void FillEmbedding(NodeEmbedding result, v1::Embedding& message);
void FillLink(const Link& link, v1::Link& message);
void FillLinkTable(std::span<const Link> links, size_t vector_length, v1::LinkTable& table);

template <class Reply>
void FillRevisionAndSpace(const Embedder& embedder, Reply& reply) {
  reply.set_revision(embedder.graph().revision);
  v1::EmbeddingSpace& space = *reply.mutable_space();
  space.set_dim(embedder.options().dim);
  space.set_scale(embedder.options().scale);
  space.set_fingerprint(absl::StrFormat("%016x", embedder.Fingerprint()));
}

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_EMBED_EMBED_MESSAGES_H_
