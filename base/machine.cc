#include "base/machine.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

namespace snapgraph {
namespace {

// Where the limits of this process's control group and of those above it are. In a container the
// group is the root, for either version of cgroups.
std::vector<std::filesystem::path> ControlGroups(const std::filesystem::path& root) {
  std::vector groups = {root / "sys/fs/cgroup"};
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const auto& part : std::filesystem::path(line.substr(4)))
      groups.push_back(groups.back() / part);
  }
  return groups;
}

rlim_t AddressSpaceLimit() {
  rlimit all{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &all);
  getrlimit(RLIMIT_DATA, &data);
  return std::min(all.rlim_cur, data.rlim_cur);
}

}  // namespace

// Without a limit, a file is missing or says "max" or -1.
size_t UsableCores(const std::filesystem::path& root) {
  cpu_set_t allowed;
  int64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  for (const std::filesystem::path& group : ControlGroups(root)) {
    int64_t quota = 0;
    int64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
      std::ifstream(group / "cpu/cpu.cfs_quota_us") >> quota;
      std::ifstream(group / "cpu/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, (quota + period - 1) / period);
  }
  return cores;
}

uint64_t UsableMemory(const std::filesystem::path& root) {
  uint64_t bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const std::filesystem::path& group : ControlGroups(root)) {
    for (const char* file : {"memory.max", "memory/memory.limit_in_bytes"}) {
      if (uint64_t limit = 0; std::ifstream(group / file) >> limit) bytes = std::min(bytes, limit);
    }
  }
  return std::min<uint64_t>(bytes, AddressSpaceLimit() / 4 * 3);
}

size_t OpenFileLimit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return files.rlim_cur;
}

void RaiseOpenFileLimit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

// On Linux the nice value belongs to the thread.
void LowerThreadPriority(int niceness) {
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + niceness);
}

void ConserveAddressSpace() {
  if (AddressSpaceLimit() == RLIM_INFINITY) return;
  mallopt(M_ARENA_MAX, 1);  // Each further arena maps 64 MiB.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size_t{2} << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

}  // namespace snapgraph
