#include "server/similar/nearest_nodes.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "algorithms/learned/cosines.h"
#include "storage/rows/reader.h"

namespace snapgraph {
namespace {

// Keeps each answer's nodes as a heap, with the worst on top.
class NearestSearch {
 public:
  NearestSearch(const Snapshot& snapshot, const NodeVectors& queries,
                std::span<const std::string_view> keys, size_t top, const NodeFilter& filter,
                std::vector<NearestNodes>& answers, MemoryReservation& memory)
      : snapshot_(snapshot),
        cosines_(queries),
        keys_(keys),
        top_(top),
        filter_(filter),
        answers_(answers),
        memory_(memory),
        bytes_(memory.bytes()),
        batch_(kBatch, queries.dim()) {
    for (size_t query = 0; query < keys.size(); ++query) {
      if (answers[query].found && !IsZero(queries[query])) open_.push_back(query);
    }
  }

  absl::Status Add(std::string_view key, std::span<const float> row) {
    if (!filter_.kinds().Has(snapshot_.record.KindOfKey(key))) return absl::OkStatus();
    if (IsZero(row.first(batch_.dim()))) return absl::OkStatus();
    std::ranges::copy(row.first(batch_.dim()), batch_[batch_keys_.size()].begin());
    batch_keys_.emplace_back(key);
    return batch_keys_.size() < kBatch ? absl::OkStatus() : Flush();
  }

  absl::Status Finish() {
    SG_RETURN_IF_ERROR(Flush());
    for (NearestNodes& answer : answers_) std::ranges::sort_heap(answer.best, IsBetter);
    return absl::OkStatus();
  }

 private:
  static constexpr size_t kBatch = 96;

  static bool IsBetter(const NamedNode& a, const NamedNode& b) {
    return std::tie(b.score, a.key) < std::tie(a.score, b.key);
  }

  absl::Status Flush() {
    const std::vector<float> cosines = cosines_.Of(batch_, batch_keys_.size());
    const Reader reader(snapshot_);
    for (size_t row = 0; row < batch_keys_.size(); ++row) {
      const std::string& key = batch_keys_[row];
      bool checked = false;  // Few rows are good enough to be worth looking up.
      for (const size_t query : open_) {
        std::vector<NamedNode>& best = answers_[query].best;
        const double score = cosines[row * keys_.size() + query];
        if ((best.size() == top_ && score < best[0].score) || key == keys_[query]) continue;
        if (!std::exchange(checked, true)) {
          SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, reader.Find(key));
          if (!id || snapshot_.nodes.hidden(*id) || !filter_.Matches(*id)) break;
        }
        SG_RETURN_IF_ERROR(memory_.GrowTo(bytes_ += NamedNode::BytesFor(key)));
        best.push_back({key, score});
        std::ranges::push_heap(best, IsBetter);
        if (best.size() <= top_) continue;
        std::ranges::pop_heap(best, IsBetter);
        bytes_ -= NamedNode::BytesFor(best.back().key);
        best.pop_back();
      }
    }
    batch_keys_.clear();
    return absl::OkStatus();
  }

  const Snapshot& snapshot_;
  const Cosines cosines_;
  const std::span<const std::string_view> keys_;
  const size_t top_;
  const NodeFilter& filter_;
  std::vector<NearestNodes>& answers_;
  MemoryReservation& memory_;
  uint64_t bytes_;
  std::vector<size_t> open_;  // The queries that can have results.
  NodeVectors batch_;
  std::vector<std::string> batch_keys_;
};

}  // namespace

absl::StatusOr<NodeVectors> LookUpQueries(const ModelView& model, const NearestQuery& query,
                                          std::vector<NearestNodes>& answers) {
  const std::span<const std::string_view> keys = query.keys;
  answers.resize(keys.size());
  SG_ASSIGN_OR_RETURN(const auto ids, Reader(*model.snapshot()).FindAll(keys));
  SG_RETURN_IF_ERROR(query.memory.GrowBy(2 * keys.size() * model.info().dim * sizeof(float)));
  NodeVectors queries(keys.size(), model.info().dim);
  SG_RETURN_IF_ERROR(model.Get(keys, [&](size_t i, std::span<const float> row) {
    answers[i].found = ids[i].has_value();
    std::ranges::copy(row.first(queries.dim()), queries[i].begin());
  }));
  for (size_t i = 0; i < keys.size(); ++i)
    answers[i].newer_than_model = ids[i] && !answers[i].found;
  return queries;
}

absl::StatusOr<std::vector<NearestNodes>> ScanForNearest(const ModelView& model,
                                                         const NearestQuery& query) {
  std::vector<NearestNodes> answers;
  SG_ASSIGN_OR_RETURN(const NodeVectors queries, LookUpQueries(model, query, answers));
  if (std::ranges::none_of(answers, &NearestNodes::found)) return answers;
  NearestSearch search(*model.snapshot(), queries, query.keys, query.top, query.filter, answers,
                       query.memory);
  SG_RETURN_IF_ERROR(model.Scan([&](std::string_view key, std::span<const float> row) {
    SG_RETURN_IF_ERROR(query.cancellation.Check());
    return search.Add(key, row);
  }));
  SG_RETURN_IF_ERROR(search.Finish());
  return answers;
}

}  // namespace snapgraph
