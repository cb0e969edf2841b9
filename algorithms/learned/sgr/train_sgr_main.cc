// train_sgr SEED > sgr_weights.bin

#include <cstdio>
#include <string>

#include "absl/strings/numbers.h"
#include "algorithms/learned/sgr/sgr.h"
#include "algorithms/learned/sgr/sgr_training.h"
#include "base/machine.h"

namespace snapgraph {
namespace {

absl::Status WriteLayers(uint64_t seed) {
  constexpr size_t kGraphs = 20'000;
  constexpr int kEpochs = 30;
  WorkerPool pool({.threads = UsableCores()});
  SG_ASSIGN_OR_RETURN(const SgrExamples examples,
                      GenerateSgrExamples(kGraphs, seed, {pool, Cancellation()}));
  for (const Descriptor variant : kSgrVariants) {
    const SgrLayer layer = TrainSgr(examples, variant, kEpochs, seed);
    absl::FPrintF(stderr, "The loss on held-out graphs went from %.3f to %.3f\n", layer.first_loss,
                  layer.last_loss);
    const auto halves = layer.weights.cast<Eigen::half>().eval();
    std::fwrite(halves.data(), sizeof(Eigen::half), halves.size(), stdout);
  }
  return std::fflush(stdout) == 0 && std::ferror(stdout) == 0
             ? absl::OkStatus()
             : absl::DataLossError("cannot write the weights");
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) {
  uint64_t seed = 0;
  const absl::Status status = argc == 2 && absl::SimpleAtoi(argv[1], &seed)
                                  ? snapgraph::WriteLayers(seed)
                                  : absl::InvalidArgumentError("usage: train_sgr SEED > FILE");
  if (!status.ok()) absl::FPrintF(stderr, "%s\n", status.ToString());
  return status.ok() ? 0 : 1;
}
