#include "server/similar/similar_handlers.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "server/api/messages.h"
#include "server/attributes/attribute_handlers.h"
#include "server/embed/embed_messages.h"
#include "server/graphs/graph_messages.h"
#include "server/runtime/query_memory.h"
#include "server/similar/live_search.h"
#include "server/similar/model_index.h"

namespace snapgraph::handlers {
namespace {

// One of the three ways to search.
struct Search {
  std::shared_ptr<const Snapshot> snapshot;
  size_t keys_at_once = 0;
  // Sets `is_approximate`.
  std::function<absl::StatusOr<std::vector<NearestNodes>>(const NearestQuery&,
                                                          bool& is_approximate)>
      run;
};

absl::StatusOr<Search> PrepareLiveSearch(Engine& engine,
                                         const v1::FindNearestNodesRequest& request) {
  if (request.exact())
    return InvalidArgument("an exact search takes a model; without one, ask for more candidates");
  if (!request.options().model().empty())
    return InvalidArgument("name the model in `model`, and not in the options");
  SG_ASSIGN_OR_RETURN(Embedder embedder,
                      PrepareEmbedder(engine, request.graph(), request.options()));
  const auto vectors =
      std::make_shared<VectorCache>(std::move(embedder), engine.link_cache_memory());
  return Search{{vectors, &vectors->embedder().snapshot()},
                16,
                [&engine, vectors](const NearestQuery& query, bool& is_approximate) {
                  is_approximate = true;
                  return FindNearestLive(*vectors, query, engine.heavy());
                }};
}

absl::StatusOr<Search> PrepareModelSearch(Engine& engine,
                                          const v1::FindNearestNodesRequest& request) {
  SG_RETURN_IF_ERROR(CheckOnly(request.options(), {}, "a trained model"));
  SG_ASSIGN_OR_RETURN(const ModelView model,
                      ModelView::Pin(engine.store(), request.graph(), request.model()));
  SG_RETURN_IF_ERROR(model.CheckHasVectors());
  const auto run = [&engine, model, exact = request.exact()](
                       const NearestQuery& query,
                       bool& is_approximate) -> absl::StatusOr<std::vector<NearestNodes>> {
    if (exact || model.info().index_places == 0) return ScanForNearest(model, query);
    const auto index = ModelIndex::Of(engine, model, query.cancellation);
    // A scan needs no memory for the index.
    if (absl::IsResourceExhausted(index.status()) || absl::IsUnavailable(index.status()))
      return ScanForNearest(model, query);
    SG_RETURN_IF_ERROR(index.status());
    is_approximate = true;
    return (*index)->Find(model, query, engine.heavy());
  };
  return Search{model.snapshot(), static_cast<size_t>(request.nodes_size()), run};
}

}  // namespace

absl::StatusOr<Producer<v1::FindNearestNodesResponse>> FindNearestNodes(
    Engine& engine, const v1::FindNearestNodesRequest& request) {
  const int64_t top = request.has_top() ? request.top() : 10;
  SG_RETURN_IF_ERROR(CheckRange("top", top, 1, 500));
  const int64_t wanted =
      request.has_candidates() ? request.candidates() : std::max<int64_t>(300, 4 * top);
  SG_RETURN_IF_ERROR(CheckRange("candidates", wanted, 1, 100'000));
  SG_RETURN_IF_ERROR(CheckRange("the number of nodes", request.nodes_size(), 0, 1000));
  std::vector<std::string_view> keys = ConvertKeys(request.nodes());
  SG_RETURN_IF_ERROR(CheckKeyLengths(keys));
  SG_ASSIGN_OR_RETURN(Search prepared, request.model().empty()
                                           ? PrepareLiveSearch(engine, request)
                                           : PrepareModelSearch(engine, request));
  SG_ASSIGN_OR_RETURN(NodeFilter bound,
                      NodeFilter::For(*prepared.snapshot, ConvertFilter(request)));
  return [search = std::move(prepared), keys = std::move(keys), top = static_cast<size_t>(top),
          candidates = static_cast<size_t>(std::max(wanted, top)), filter = std::move(bound),
          memory = std::make_shared<MemoryReservation>(&engine.answer_memory(), kSmallAnswerBytes),
          unsent = std::deque<NearestNodes>(), is_approximate = false, next = size_t{0}](
             const Cancellation& cancellation,
             v1::FindNearestNodesResponse& reply) mutable -> absl::StatusOr<Progress> {
    if (unsent.empty()) {
      memory->ShrinkTo(0);
      const auto run =
          std::span(keys).subspan(next, std::min(search.keys_at_once, keys.size() - next));
      SG_ASSIGN_OR_RETURN(
          std::vector<NearestNodes> answers,
          search.run({run, top, candidates, filter, *memory, cancellation}, is_approximate));
      std::ranges::move(answers, std::back_inserter(unsent));
    }
    reply.set_revision(search.snapshot->record.revision);
    reply.set_approximate(is_approximate);
    for (size_t bytes = 0; !unsent.empty() && bytes < kMessageBytes; unsent.pop_front()) {
      v1::FindNearestNodesResponse::Answer& answer = *reply.add_answers();
      answer.mutable_node()->assign(keys[next++]);
      answer.set_found(unsent.front().found);
      answer.set_newer_than_model(unsent.front().newer_than_model);
      for (NamedNode& node : unsent.front().best) FillScored(node, *answer.mutable_results());
      bytes += answer.ByteSizeLong();
    }
    return next < keys.size() ? Progress::kMore : Progress::kDone;
  };
}

}  // namespace snapgraph::handlers
