// usage: fuzzer --TARGET [libFuzzer's options and directories]
// Without a target, it lists them. libFuzzer passes over options that start with two dashes.

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "absl/strings/str_format.h"
#include "tests/fuzz/targets.h"

namespace {

const snapgraph::FuzzTarget* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  for (const auto& [name, target] : snapgraph::FuzzTargets()) {
    if (*argc == 1) absl::PrintF("%s\n", name);
    if (*argc > 1 && (*argv)[1] == "--" + name) chosen = &target;
  }
  if (chosen == nullptr) std::exit(*argc == 1 ? 0 : 2);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  (*chosen)({reinterpret_cast<const char*>(data), size});
  return 0;
}
