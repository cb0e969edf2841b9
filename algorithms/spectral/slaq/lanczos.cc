#include "algorithms/spectral/slaq/lanczos.h"

#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "algorithms/spectral/slaq/lanczos_kernels.h"
#include "base/zeroed_memory.h"

namespace snapgraph {
namespace {

// In single precision an exhausted Krylov space leaves noise, never 0. Going on from noise does no
// harm, and stopping at a real coupling does, so only a very small coupling ends a probe.
constexpr double kBreakdown = 1e-6;
constexpr double kLeastProbe = 1e-4;  // What rounding can leave of a probe in the null space.

// The signs that the bits of a byte stand for.
constexpr auto kSigns = [] {
  std::array<std::array<float, 8>, 256> signs{};
  for (size_t byte = 0; byte < 256; ++byte) {
    for (size_t bit = 0; bit < 8; ++bit) signs[byte][bit] = (byte >> bit & 1) != 0 ? -1 : 1;
  }
  return signs;
}();

// Sixteen probes' recurrences, advanced together. Vectors stay unnormalized in memory; their norms
// are folded into the next step's coefficients, which saves a pass.
class Block {
 public:
  Block(const StripedMatrix& matrix, WorkerPool& pool, const Cancellation& cancellation)
      : matrix_(matrix),
        pool_(pool),
        cancellation_(cancellation),
        current_(MakeZeroedArray<ProbeRow>(matrix.rows())),
        previous_(MakeZeroedArray<ProbeRow>(matrix.rows())),
        stripe_sums_(matrix.stripes()) {}

  absl::Status Run(uint64_t seed, size_t steps, std::span<Recurrence> probes,
                   const WorkContext& stage) {
    ProbeRow inverse_norm{};  // Of the current vector; 0 once a probe has ended.
    ProbeRow carry{};         // The previous vector's coefficient.
    SG_ASSIGN_OR_RETURN(ProbeSums norms, DrawProbes(seed));
    for (size_t p = 0; p < probes.size(); ++p) {
      if (std::sqrt(norms[p]) <= kLeastProbe) continue;
      probes[p].squared_norm = norms[p];
      inverse_norm[p] = static_cast<float>(1 / std::sqrt(norms[p]));
    }

    for (size_t step = 0; step < steps && inverse_norm != ProbeRow{}; ++step) {
      SG_RETURN_IF_ERROR(stage.Reach(static_cast<double>(step) / static_cast<double>(steps)));
      SG_ASSIGN_OR_RETURN(const ProbeSums dots, Multiply(inverse_norm, carry));
      ProbeRow overlap{};
      for (size_t p = 0; p < probes.size(); ++p) {
        overlap[p] = static_cast<float>(dots[p] * inverse_norm[p] * inverse_norm[p]);
      }
      SG_ASSIGN_OR_RETURN(norms, Subtract(overlap));
      std::swap(current_, previous_);
      for (size_t p = 0; p < probes.size(); ++p) {
        if (inverse_norm[p] == 0) continue;
        const double beta = std::sqrt(norms[p]);
        probes[p].diagonal.push_back(dots[p] * inverse_norm[p]);
        probes[p].off_diagonal.push_back(beta);
        carry[p] = static_cast<float>(beta * inverse_norm[p]);
        inverse_norm[p] = beta > kBreakdown ? static_cast<float>(1 / beta) : 0;
      }
    }
    return absl::OkStatus();
  }

 private:
  ProbeRow Signs(size_t row, uint64_t seed) const {
    const uint64_t bits = SplitMix64(matrix_.key_hashes[row] ^ seed);
    ProbeRow signs;
    std::ranges::copy(kSigns[bits & 0xFF], signs.begin());
    std::ranges::copy(kSigns[bits >> 8 & 0xFF], signs.begin() + 8);
    return signs;
  }

  // Returns their squared norms.
  absl::StatusOr<ProbeSums> DrawProbes(uint64_t seed) {
    std::vector<ProbeSums> overlaps(matrix_.component_count);
    for (size_t i = 0; i < matrix_.rows(); ++i) {
      const ProbeRow signs = Signs(i, seed);
      ProbeSums& overlap = overlaps[matrix_.components[i]];
      for (size_t p = 0; p < kProbesPerBlock; ++p) overlap[p] += signs[p] * matrix_.null_vectors[i];
    }
    return SumStripes([&](size_t stripe) {
      const size_t begin = matrix_.stripe_starts[stripe];
      const size_t end = matrix_.stripe_starts[stripe + 1];
      for (size_t i = begin; i < end; ++i) {
        ProbeRow row = Signs(i, seed);
        const ProbeSums& overlap = overlaps[matrix_.components[i]];
        for (size_t p = 0; p < kProbesPerBlock; ++p)
          row[p] -= static_cast<float>(overlap[p]) * matrix_.null_vectors[i];
        current_[i] = row;
      }
      stripe_sums_[stripe] = SubtractAndMeasure(begin, end, {}, current_.get(), current_.get());
      return absl::OkStatus();
    });
  }

  absl::StatusOr<ProbeSums> Multiply(const ProbeRow& inverse_norm, const ProbeRow& carry) {
    return SumStripes([&](size_t stripe) {
      return matrix_.WithStripe(stripe, [&](const StripedMatrix::Stripe& rows) {
        stripe_sums_[stripe] =
            MultiplyAndSubtract(rows, inverse_norm, current_.get(), carry, previous_.get());
      });
    });
  }

  // It goes backwards, so that it and the next product begin with rows that are still in the cache.
  absl::StatusOr<ProbeSums> Subtract(const ProbeRow& overlap) {
    return SumStripes([&](size_t turn) {
      const size_t stripe = matrix_.stripes() - 1 - turn;
      stripe_sums_[stripe] =
          SubtractAndMeasure(matrix_.stripe_starts[stripe], matrix_.stripe_starts[stripe + 1],
                             overlap, current_.get(), previous_.get());
      return absl::OkStatus();
    });
  }

  // The calls of `pass` fill in stripe_sums_.
  absl::StatusOr<ProbeSums> SumStripes(absl::FunctionRef<absl::Status(size_t)> pass) {
    SG_RETURN_IF_ERROR(pool_.ParallelFor(matrix_.stripes(), [&](size_t turn) {
      SG_RETURN_IF_ERROR(cancellation_.Check());
      return pass(turn);
    }));
    ProbeSums total{};
    for (const ProbeSums& sums : stripe_sums_) {
      for (size_t p = 0; p < kProbesPerBlock; ++p) total[p] += sums[p];
    }
    return total;
  }

  const StripedMatrix& matrix_;
  WorkerPool& pool_;
  const Cancellation& cancellation_;
  ZeroedArray<ProbeRow> current_;
  ZeroedArray<ProbeRow> previous_;
  std::vector<ProbeSums> stripe_sums_;
};

}  // namespace

absl::StatusOr<std::vector<Recurrence>> RunLanczos(const StripedMatrix& matrix, size_t first,
                                                   size_t end, size_t steps, uint64_t seed,
                                                   const WorkContext& context) {
  std::vector<Recurrence> recurrences(end - first);
  const auto share = [&](size_t count) {
    return static_cast<double>(count) / static_cast<double>(recurrences.size());
  };
  Block block(matrix, context.pool, context.cancellation);
  for (size_t done = 0; done < recurrences.size(); done += kProbesPerBlock) {
    const size_t count = std::min(kProbesPerBlock, recurrences.size() - done);
    SG_RETURN_IF_ERROR(block.Run(SplitMix64(SplitMix64(seed) + first + done), steps,
                                 std::span(recurrences).subspan(done, count),
                                 context.Stage(share(done), share(done + count))));
  }
  return recurrences;
}

}  // namespace snapgraph
