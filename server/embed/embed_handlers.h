#ifndef SNAPGRAPH_SERVER_EMBED_EMBED_HANDLERS_H_
#define SNAPGRAPH_SERVER_EMBED_EMBED_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/embed.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Work> Embed(Engine& engine, const v1::EmbedRequest& request,
                           v1::EmbedResponse& reply);
absl::StatusOr<Producer<v1::Embeddings>> BatchEmbed(Engine& engine,
                                                    const v1::BatchEmbedRequest& request);
absl::StatusOr<Producer<v1::Embeddings>> EmbedAll(Engine& engine,
                                                  const v1::EmbedAllRequest& request);
absl::StatusOr<Producer<v1::Links>> ScoreLinks(Engine& engine,
                                               const v1::ScoreLinksRequest& request);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_EMBED_EMBED_HANDLERS_H_
