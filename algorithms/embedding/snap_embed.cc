#include "algorithms/embedding/snap_embed.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "algorithms/embedding/buckets.h"

namespace snapgraph {
namespace {

constexpr uint64_t kFormatVersion = 1;

}  // namespace

absl::Status ValidateScale(double scale) { return CheckRange("scale", scale, 1, 1e12); }

absl::Status EmbedOptions::Validate() const {
  SG_RETURN_IF_ERROR(push.Validate());
  SG_RETURN_IF_ERROR(CheckRange("dim", dim, 1, 65536));
  return ValidateScale(scale);
}

uint64_t EmbedOptions::Fingerprint() const {
  // No pinned scale has these bits, since as a double they are below 1.
  const uint64_t scale_word =
      scale_is_default ? static_cast<uint64_t>(std::ilogb(scale)) : std::bit_cast<uint64_t>(scale);
  uint64_t state = 0;
  for (const uint64_t word :
       {kFormatVersion, static_cast<uint64_t>(dim), std::bit_cast<uint64_t>(push.alpha),
        std::bit_cast<uint64_t>(push.epsilon), hash_seed, scale_word,
        static_cast<uint64_t>(settled_only)}) {
    state = SplitMix64(state ^ word);
  }
  if (direction == WalkDirection::kOut) return state;
  return SplitMix64(state ^ static_cast<uint64_t>(direction));
}

double DefaultScale(uint64_t node_count) {
  return static_cast<double>(std::max<uint64_t>(2 * node_count, 1));
}

Embedding Project(const PushResult& push, const EmbedOptions& options) {
  const std::vector<int64_t> buckets = SumBuckets(push, options);
  Embedding embedding{std::vector<float>(buckets.size()), ToProbability(push.total_residual),
                      push.edge_visits};
  std::ranges::transform(buckets, embedding.vector.begin(), [](int64_t sum) {
    return static_cast<float>(static_cast<double>(sum) / kBucketUnits);
  });
  return embedding;
}

}  // namespace snapgraph
