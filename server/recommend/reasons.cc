#include "server/recommend/reasons.h"

#include <algorithm>
#include <bitset>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace snapgraph {
namespace {

size_t PassesFor(size_t traced) { return (traced + kTracedTogether - 1) / kTracedTogether; }

// The largest parts of one result's score. Of equal parts, the lower source wins.
class LargestParts {
 public:
  explicit LargestParts(size_t count) : count_(count) {}

  void Offer(size_t source, double part) {
    total_ += part;
    const std::pair entry(-part, source);
    if (part == 0 || (parts_.size() == count_ && entry > parts_.back())) return;
    parts_.insert(std::ranges::upper_bound(parts_, entry), entry);
    if (parts_.size() > count_) parts_.pop_back();
  }

  // Scaling to the score accounts for damping, and for mass that dead ends gave back.
  std::vector<NamedNode> Name(std::span<const NamedNode> sources, double score) const {
    std::vector<NamedNode> named;
    for (const auto& [negated, source] : parts_)
      named.emplace_back(sources[source]).score = -negated / total_ * score;
    return named;
  }

 private:
  size_t count_;
  double total_ = 0;
  std::vector<std::pair<double, size_t>> parts_;  // Negated, so that the best sorts first.
};

class ReasonFinder {
 public:
  ReasonFinder(const ReasonsRequest& request, const NodeTable& nodes, Reader& reader,
               MemoryReservation& memory, const Cancellation& cancellation)
      : request_(request),
        nodes_(nodes),
        reader_(reader),
        memory_(memory),
        cancellation_(cancellation) {
    for (const NamedNode& result : request.results) {
      results_.push_back(result.id);
      kinds_.set(nodes.kind(result.id));
    }
  }

  absl::StatusOr<Reasons> Run(MemoryReservation& answer_memory) {
    const size_t affordable = request_.max_visits / request_.push_visits;
    if (affordable == 0) return Reasons();
    SG_RETURN_IF_ERROR(ListSources());
    size_t passes = std::min(PassesFor(results_.size()), affordable);
    // Going forwards, a step's source must not depend on the result's kind.
    if (kinds_.count() == 1 && PassesFor(sources_.size()) < PassesFor(results_.size()) &&
        PassesFor(sources_.size()) <= affordable) {
      passes = PassesFor(sources_.size());
      parts_.assign(results_.size(), LargestParts(request_.count));
      for (size_t i = 0; i < passes; ++i) SG_RETURN_IF_ERROR(TraceSources(i * kTracedTogether));
    } else {
      for (size_t i = 0; i < passes; ++i) SG_RETURN_IF_ERROR(TraceNextResults());
    }
    Reasons reasons{.edge_visits = passes * request_.push_visits};
    for (size_t i = 0; i < parts_.size(); ++i) {
      reasons.lists.push_back(parts_[i].Name(sources_, request_.results[i].score));
      for (const NamedNode& reason : reasons.lists.back())
        SG_RETURN_IF_ERROR(answer_memory.GrowBy(NamedNode::BytesFor(reason.key)));
    }
    return reasons;
  }

 private:
  // Numbers the nodes that can be reasons, in the order of their keys.
  absl::Status ListSources() {
    size_t steps = 0;
    for (const NodeId seed : request_.push.rounds[0]) steps += reader_.degree_range(seed).most;
    SG_RETURN_IF_ERROR(memory_.GrowBy(TraceMemory(std::min(steps, nodes_.size()))));
    std::vector<ScoredNode> found;
    const auto add = [&](NodeId id) {
      if (numbers_.try_emplace(id).second) found.push_back({id});
    };
    SG_RETURN_IF_ERROR(ForEachRow(reader_, request_.push.rounds[0], cancellation_,
                                  [&](NodeId seed, const Row& row) {
                                    for (const NodeId neighbor : row.neighbors) {
                                      const bool seen = kinds_[nodes_.kind(neighbor)];
                                      if (seen) add(neighbor);
                                      if (!seen || kinds_.count() > 1) add(seed);
                                    }
                                  }));
    SG_ASSIGN_OR_RETURN(
        sources_, NameBest(std::move(found), numbers_.size(), reader_, memory_, cancellation_));
    for (size_t i = 0; i < sources_.size(); ++i) numbers_[sources_[i].id] = i;
    return absl::OkStatus();
  }

  size_t SourceOf(NodeId seed, NodeId neighbor, NodeId result) const {
    return numbers_.at(nodes_.kind(neighbor) == nodes_.kind(result) ? neighbor : seed);
  }

  // One pass, for all results and the sources from `first` on.
  absl::Status TraceSources(size_t first) {
    const auto source_of = [&](NodeId seed, NodeId neighbor) {
      const size_t source = SourceOf(seed, neighbor, results_[0]);
      return source < first ? kTracedTogether : source - first;
    };
    SG_ASSIGN_OR_RETURN(const std::vector<TracedParts> traced,
                        TraceForward(reader_, request_.push, results_, cancellation_, source_of));
    for (size_t i = 0; i < traced.size(); ++i) {
      for (size_t k = 0; k < kTracedTogether; ++k) parts_[i].Offer(first + k, traced[i][k]);
    }
    return absl::OkStatus();
  }

  // One pass, for all sources and the next results.
  absl::Status TraceNextResults() {
    const size_t first = parts_.size();
    const auto batch =
        std::span(results_).subspan(first, std::min(kTracedTogether, results_.size() - first));
    absl::flat_hash_map<size_t, TracedParts> by_source;
    SG_RETURN_IF_ERROR(
        TraceBackward(reader_, request_.push, batch, cancellation_, [&](const FirstStep& step) {
          for (size_t i = 0; i < batch.size(); ++i) {
            if (step.scores[i] > 0)
              by_source[SourceOf(step.seed, step.neighbor, batch[i])][i] += step.scores[i];
          }
        }));
    parts_.resize(first + batch.size(), LargestParts(request_.count));
    for (const auto& [source, parts] : by_source) {
      for (size_t i = 0; i < batch.size(); ++i) parts_[first + i].Offer(source, parts[i]);
    }
    return absl::OkStatus();
  }

  const ReasonsRequest& request_;
  const NodeTable& nodes_;
  Reader& reader_;
  MemoryReservation& memory_;
  const Cancellation& cancellation_;
  std::vector<NodeId> results_;
  std::bitset<256> kinds_;  // The kinds of the results.
  std::vector<NamedNode> sources_;
  absl::flat_hash_map<NodeId, size_t> numbers_;  // Each source's index in `sources_`.
  std::vector<LargestParts> parts_;              // For the first results.
};

}  // namespace

absl::StatusOr<Reasons> FindReasons(const ReasonsRequest& request, const NodeTable& nodes,
                                    Reader& reader, MemoryReservation& work_memory,
                                    MemoryReservation& answer_memory,
                                    const Cancellation& cancellation) {
  const uint64_t before = work_memory.bytes();
  absl::StatusOr<Reasons> reasons =
      ReasonFinder(request, nodes, reader, work_memory, cancellation).Run(answer_memory);
  work_memory.ShrinkTo(before);
  return reasons;
}

}  // namespace snapgraph
