#ifndef SNAPGRAPH_TESTS_FUZZ_TARGETS_H_
#define SNAPGRAPH_TESTS_FUZZ_TARGETS_H_

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace snapgraph {

// Feeds any bytes to one parser, and returns whether it accepted them. It aborts if the parser
// breaks its contract.
using FuzzTarget = std::function<bool(std::string_view)>;

const std::map<std::string, FuzzTarget>& FuzzTargets();

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_FUZZ_TARGETS_H_
