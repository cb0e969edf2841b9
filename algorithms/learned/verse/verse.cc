#include "algorithms/learned/verse/verse.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "algorithms/learned/layers.h"
#include "algorithms/learned/verse/verse_steps.h"

namespace snapgraph {
namespace {

constexpr size_t kDrawn = SimilaritySampler::kBatch;
constexpr Eigen::Index kSoftmaxRows = 288;

NodeVectors RandomVectors(const CsrGraph& graph, size_t dim, uint64_t seed) {
  NodeVectors vectors(graph.node_count(), dim);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    Random random(seed, graph.node(node).key_hash);
    for (float& entry : vectors[node]) entry = static_cast<float>(random.Normal() / std::sqrt(dim));
  }
  return vectors;
}

absl::Status TrainByNce(const SimilaritySampler& sampler, const VerseOptions& options,
                        NodeVectors& vectors, NodeVectors& contexts, const WorkContext& context) {
  constexpr uint64_t kPartSamples = 64 * kDrawn;
  const uint64_t total = vectors.nodes() * options.samples;
  const size_t parts = (total + kPartSamples - 1) / kPartSamples;
  const auto train = [&](size_t part) {
    Random random(options.seed + 2, part);
    std::array<NodeId, kDrawn> sources;
    std::array<NodeId, kDrawn> similar;
    std::vector<NodeId> samples;
    for (uint64_t left = std::min(kPartSamples, total - part * kPartSamples); left > 0;) {
      const size_t count = std::min<uint64_t>(kDrawn, left);
      left -= count;
      for (NodeId& source : sources) source = random.Below(vectors.nodes());
      sampler.Draw(std::span(sources).first(count), random, similar.data());
      samples.resize(count * (2 + options.negatives));
      auto next = samples.begin();
      for (size_t i = 0; i < count; ++i) {
        *next++ = sources[i];
        *next++ = similar[i];
        next =
            std::generate_n(next, options.negatives, [&] { return random.Below(vectors.nodes()); });
      }
      DescendNce(vectors, contexts, samples, options.negatives, static_cast<float>(options.Rate()));
    }
    return context.Reach(static_cast<double>(part) / static_cast<double>(parts));
  };
  if (!options.one_thread) return context.pool.ParallelFor(parts, train);
  for (size_t part = 0; part < parts; ++part) SG_RETURN_IF_ERROR(train(part));
  return absl::OkStatus();
}

// Fresh draws stand for a node's similarities. The gradient is linear in those, so it is unbiased.
absl::Status DrawTargets(const SimilaritySampler& sampler, Eigen::Index first, uint64_t draws,
                         uint64_t seed, Dense& targets, const WorkContext& context) {
  return context.pool.ParallelFor(targets.rows(), [&](size_t row) -> absl::Status {
    Random random(seed, first + row);
    std::array<NodeId, kDrawn> sources;
    std::array<NodeId, kDrawn> similar;
    sources.fill(static_cast<NodeId>(first + row));
    auto counts = targets.row(static_cast<Eigen::Index>(row));
    counts.setZero();
    for (uint64_t done = 0; done < draws; done += kDrawn) {
      SG_RETURN_IF_ERROR(context.cancellation.Check());
      const size_t count = std::min<uint64_t>(kDrawn, draws - done);
      sampler.Draw(std::span(sources).first(count), random, similar.data());
      for (size_t i = 0; i < count; ++i) ++counts[similar[i]];
    }
    counts /= counts.sum();
    return absl::OkStatus();
  });
}

absl::Status TrainBySoftmax(const SimilaritySampler& sampler, const VerseOptions& options,
                            NodeVectors& vectors, const WorkContext& context) {
  const auto nodes = static_cast<Eigen::Index>(vectors.nodes());
  Random random(options.seed + 1);
  Parameter weights(options.order * nodes, options.dim, 1 / std::sqrt(options.dim), random);
  weights.value.topRows(nodes) = AsDense(vectors);
  const uint64_t draws = (options.samples + options.epochs - 1) / options.epochs;
  Dense targets;
  for (int64_t epoch = 0; epoch < options.epochs; ++epoch) {
    const double done = static_cast<double>(epoch) / static_cast<double>(options.epochs);
    SG_RETURN_IF_ERROR(context.Reach(done));
    const uint64_t seed = random.Bits();
    for (Eigen::Index first = 0; first < nodes; first += kSoftmaxRows) {
      const Eigen::Index count = std::min(kSoftmaxRows, nodes - first);
      targets.resize(count, nodes);
      SG_RETURN_IF_ERROR(DrawTargets(sampler, first, draws, seed, targets, context));
      weights.gradient.setZero();
      SG_RETURN_IF_ERROR(AddSoftmaxGradients(
          weights.value.middleRows(first, count), weights.value.bottomRows(nodes), targets,
          weights.gradient.middleRows(first, count), weights.gradient.bottomRows(nodes), context));
      weights.Descend(options.Rate() * (1 - done));
    }
  }
  AsDense(vectors) = weights.value.topRows(nodes);
  return absl::OkStatus();
}

}  // namespace

absl::Status VerseOptions::Validate() const {
  SG_RETURN_IF_ERROR(CheckRange("dim", dim, 1, kMaxModelDim));
  SG_RETURN_IF_ERROR(CheckRange("alpha", alpha, 0.01, 0.99));
  SG_RETURN_IF_ERROR(CheckRange("order", order, 1, 2));
  SG_RETURN_IF_ERROR(CheckRange("samples", samples, 1, 10'000'000));
  SG_RETURN_IF_ERROR(CheckRange("rate", Rate(), 1e-6, 1));
  SG_RETURN_IF_ERROR(CheckRange("negatives", negatives, 1, kMaxNegatives));
  return CheckRange("epochs", epochs, 1, 100'000);
}

absl::StatusOr<NodeVectors> TrainVerse(const DirectedGraph& graph, const VerseOptions& options,
                                       const WorkContext& context) {
  const SimilaritySampler sampler(graph, options.similarity, options.alpha);
  NodeVectors vectors = RandomVectors(graph.out, options.dim, options.seed);
  if (options.full) {
    SG_RETURN_IF_ERROR(TrainBySoftmax(sampler, options, vectors, context));
  } else if (options.order == 1) {
    SG_RETURN_IF_ERROR(TrainByNce(sampler, options, vectors, vectors, context));
  } else {
    NodeVectors contexts = RandomVectors(graph.out, options.dim, options.seed + 1);
    SG_RETURN_IF_ERROR(TrainByNce(sampler, options, vectors, contexts, context));
  }
  if (!(AsDense(vectors).array().abs() < 1e6F).all()) return Diverged();
  return vectors;
}

uint64_t VerseMemory(uint64_t nodes, uint64_t arcs, const VerseOptions& options) {
  const uint64_t matrices = options.full ? 2 + 4 * options.order : options.order;
  const uint64_t floats =
      matrices * NodeVectors::StrideFor(options.dim) + (options.full ? 2 * kSoftmaxRows : 0);
  return 4 * floats * nodes + 8 * arcs;
}

}  // namespace snapgraph
