// What this process may use: the machine's resources, or its container's limits if those are less.

#ifndef SNAPGRAPH_BASE_MACHINE_H_
#define SNAPGRAPH_BASE_MACHINE_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace snapgraph {

// Rounded up, and at least 1. Tests pass another `root` for /proc and /sys.
size_t UsableCores(const std::filesystem::path& root = "/");

// Under a limit on address space, such as `ulimit -v`, it leaves room for what is mapped but
// unused.
uint64_t UsableMemory(const std::filesystem::path& root = "/");

// How many files and sockets may be open, and a way to allow as many as the system would.
size_t OpenFileLimit();
void RaiseOpenFileLimit();

// Adds to the calling thread's nice value. Only a privileged process could take that back.
void LowerThreadPriority(int niceness);

// Keeps stacks and malloc from mapping far more than they use. Call it before any thread starts.
void ConserveAddressSpace();

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_MACHINE_H_
