#ifndef SNAPGRAPH_TESTS_SUPPORT_SIMD_H_
#define SNAPGRAPH_TESTS_SUPPORT_SIMD_H_

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdint>

namespace snapgraph {

// Runs `check` once with each instruction set that the build has and this CPU supports.
template <class Check>
void ForEachInstructionSet(Check check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_SUPPORT_SIMD_H_
