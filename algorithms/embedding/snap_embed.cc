#include "algorithms/embedding/snap_embed.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "algorithms/embedding/clipped_log.h"

namespace snapgraph {
namespace {

constexpr uint64_t kFormatVersion = 1;

// Buckets are summed as integers, in any order. At this unit 2^32 nodes cannot overflow one.
constexpr double kBucketUnits = 0x1p26;

}  // namespace

absl::Status ValidateScale(double scale) { return CheckRange("scale", scale, 1, 1e12); }

absl::Status EmbedOptions::Validate() const {
  SG_RETURN_IF_ERROR(push.Validate());
  SG_RETURN_IF_ERROR(CheckRange("dim", dim, 1, 65536));
  return ValidateScale(scale);
}

uint64_t EmbedOptions::Fingerprint() const {
  uint64_t state = 0;
  for (const uint64_t word :
       {kFormatVersion, static_cast<uint64_t>(dim), std::bit_cast<uint64_t>(push.alpha),
        std::bit_cast<uint64_t>(push.epsilon), hash_seed, std::bit_cast<uint64_t>(scale),
        static_cast<uint64_t>(settled_only)}) {
    state = SplitMix64(state ^ word);
  }
  return state;
}

double DefaultScale(uint64_t node_count) {
  // n is nearer to 2^(k+1) than to 2^k when its square has 2k + 2 bits.
  return std::ldexp(1.0, static_cast<int>(std::bit_width(node_count * node_count)) / 2);
}

Embedding Project(const PushResult& push, const EmbedOptions& options) {
  const double scale = options.scale / kUnitMass;
  const Mass residual_mask = options.settled_only ? 0 : ~Mass{0};
  const auto dim = static_cast<uint64_t>(options.dim);
  std::vector<int64_t> buckets(dim);
  std::array<double, 64 * kLogLanes> logs{};
  for (size_t begin = 0; begin < push.nodes.size(); begin += logs.size()) {
    const size_t count = std::min(logs.size(), push.nodes.size() - begin);
    for (size_t i = 0; i < count; ++i) {
      const Mass mass = push.settled[begin + i] + (push.residual[begin + i] & residual_mask);
      logs[i] = static_cast<double>(mass) * scale;
    }
    ClippedLog(std::span(logs).first((count + kLogLanes - 1) / kLogLanes * kLogLanes));
    for (size_t i = 0; i < count; ++i) {
      const uint64_t bits = SplitMix64(push.key_hashes[begin + i] ^ options.hash_seed);
      const int64_t sign = (static_cast<int64_t>(bits) >> 63) | 1;
      buckets[((bits & 0xFFFFFFFF) * dim) >> 32] +=
          sign * static_cast<int64_t>(logs[i] * kBucketUnits);
    }
  }

  Embedding embedding{std::vector<float>(dim), ToProbability(push.total_residual),
                      push.edge_visits};
  std::ranges::transform(buckets, embedding.vector.begin(), [](int64_t sum) {
    return static_cast<float>(static_cast<double>(sum) / kBucketUnits);
  });
  return embedding;
}

}  // namespace snapgraph
