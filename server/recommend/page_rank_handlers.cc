#include "server/recommend/page_rank_handlers.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/api/messages.h"
#include "server/attributes/attribute_handlers.h"
#include "server/graphs/graph_messages.h"
#include "server/recommend/page_rank.h"

namespace snapgraph::handlers {
namespace {

template <class Request>
absl::StatusOr<PageRankQuery> PreparePageRank(Engine& engine, const Request& request,
                                              std::optional<SeedKeys>&& seeds) {
  PageRankQuery::Request converted{.graph = request.graph(),
                                   .seeds = std::move(seeds),
                                   .push = ConvertPush(engine, request),
                                   .filter = ConvertFilter(request),
                                   .memory = &engine.answer_memory()};
  SG_ASSIGN_OR_RETURN(converted.direction,
                      ConvertDirection(request.direction(), WalkDirection::kOut));
  if (request.has_top()) converted.top = request.top();
  return PageRankQuery::Prepare(engine.store(), std::move(converted));
}

class PageRankRows {
 public:
  PageRankRows(Engine& engine, const v1::BatchPageRankRequest& request, PageRankQuery query)
      : engine_(engine),
        request_(request),
        query_(std::move(query)),
        total_(request.all() ? query_.graph().nodes : request.nodes_size()) {}

  absl::StatusOr<Progress> Next(const Cancellation& cancellation, v1::PageRanks& reply) {
    if (sent_ == keys_.size()) SG_RETURN_IF_ERROR(RankNextRun(cancellation));
    reply.set_revision(query_.graph().revision);
    reply.set_total(total_);
    for (size_t bytes = 0; sent_ < keys_.size() && bytes < kMessageBytes / 2; ++sent_) {
      Ranking ranking = std::move(rankings_[sent_]);
      v1::PageRanks::Row& row = *reply.add_rows();
      row.set_node(keys_[sent_]);
      row.set_found(ranking.unknown_seeds.empty());
      row.set_error(ranking.error);
      for (NamedNode& node : ranking.entries) {
        row.add_nodes(std::move(node.key));
        row.add_scores(node.score);
      }
      SG_RETURN_IF_ERROR(CheckAnswerSize(row.ByteSizeLong()));
      bytes += row.GetCachedSize();
    }
    return sent_ == keys_.size() && ranked_ == total_ ? Progress::kDone : Progress::kMore;
  }

 private:
  // A run is short, so that other calls get their turn on the pool between two of them.
  absl::Status RankNextRun(const Cancellation& cancellation) {
    WorkerPool& pool = engine_.current_queries();
    const size_t count =
        std::min((request_.top() > 500 ? 4 : 64) * pool.threads(), total_ - ranked_);
    NodeId next_id = next_id_;
    std::vector<std::string> keys;
    if (request_.all()) {
      SG_ASSIGN_OR_RETURN(keys, query_.NextKeys(next_id, count));
    } else {
      keys.assign(request_.nodes().begin() + ranked_, request_.nodes().begin() + ranked_ + count);
    }
    SG_ASSIGN_OR_RETURN(rankings_, query_.RunEach(keys, pool, cancellation));
    keys_ = std::move(keys);
    next_id_ = next_id;
    ranked_ += count;
    sent_ = 0;
    return absl::OkStatus();
  }

  Engine& engine_;
  const v1::BatchPageRankRequest& request_;
  const PageRankQuery query_;
  const size_t total_;
  size_t ranked_ = 0;
  NodeId next_id_ = 0;
  std::vector<std::string> keys_;  // Of the last run.
  std::vector<Ranking> rankings_;
  size_t sent_ = 0;
};

}  // namespace

absl::StatusOr<Producer<v1::PageRankResponse>> PageRank(Engine& engine,
                                                        const v1::PageRankRequest& request) {
  SG_ASSIGN_OR_RETURN(PageRankQuery query,
                      PreparePageRank(engine, request, ConvertSeeds(request.seeds())));
  return [query = std::move(query), answer = std::make_shared<Ranking>(), next = size_t{0}](
             const Cancellation& cancellation,
             v1::PageRankResponse& reply) mutable -> absl::StatusOr<Progress> {
    Ranking& ranking = *answer;
    if (next == 0) {
      SG_ASSIGN_OR_RETURN(ranking, query.Run(cancellation));
      FillKeys(ranking.unknown_seeds, *reply.mutable_unknown_seeds());
      reply.set_note(ranking.note);
      SG_RETURN_IF_ERROR(CheckAnswerSize(reply.ByteSizeLong() + kMessageBytes));
    }
    reply.set_revision(query.graph().revision);
    reply.set_error(ranking.error);
    for (size_t bytes = 0; next < ranking.entries.size() && bytes < kMessageBytes; ++next) {
      bytes += FillScored(ranking.entries[next], *reply.mutable_results()).ByteSizeLong();
    }
    return next < ranking.entries.size() ? Progress::kMore : Progress::kDone;
  };
}

absl::StatusOr<Producer<v1::PageRanks>> BatchPageRank(Engine& engine,
                                                      const v1::BatchPageRankRequest& request) {
  if (request.all() && !request.nodes().empty())
    return InvalidArgument("give nodes or all, not both");
  SG_RETURN_IF_ERROR(CheckRange("the number of nodes", request.nodes_size(), 0, 1'000'000));
  SG_RETURN_IF_ERROR(CheckKeyLengths(ConvertKeys(request.nodes())));
  SG_ASSIGN_OR_RETURN(PageRankQuery query, PreparePageRank(engine, request, std::nullopt));
  return std::bind_front(&PageRankRows::Next,
                         std::make_shared<PageRankRows>(engine, request, std::move(query)));
}

}  // namespace snapgraph::handlers
