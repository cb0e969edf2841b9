#ifndef SNAPGRAPH_BENCH_TIMING_H_
#define SNAPGRAPH_BENCH_TIMING_H_

#include <algorithm>
#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"

namespace snapgraph {

// Appends the microseconds that `run` takes.
inline absl::Status Time(absl::FunctionRef<absl::Status()> run, std::vector<double>& times) {
  const auto start = std::chrono::steady_clock::now();
  SG_RETURN_IF_ERROR(run());
  times.push_back(
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  return absl::OkStatus();
}

inline double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The lines of standard input.
inline std::vector<std::string> ReadKeys() {
  std::vector<std::string> keys;
  for (std::string key; std::getline(std::cin, key);) keys.push_back(key);
  return keys;
}

// The main() of a benchmark that takes two arguments.
inline int BenchMain(int argc, char** argv,
                     absl::Status (*run)(const std::string&, const std::string&)) {
  const absl::Status status =
      argc == 3 ? run(argv[1], argv[2])
                : InvalidArgument("%s takes two arguments; scripts/bench runs it", argv[0]);
  if (!status.ok()) absl::FPrintF(stderr, "%s\n", status.ToString());
  return status.ok() ? 0 : 1;
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BENCH_TIMING_H_
