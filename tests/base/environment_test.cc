#include <gtest/gtest.h>

#include "base/endpoint.h"
#include "base/machine.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

TEST(Machine, TakesTheLeastLimitOfEitherVersionOfCgroups) {
  using Files = std::vector<std::pair<std::string, std::string>>;
  const auto limits = [](const Files& files) {
    const TemporaryDirectory root;
    for (const auto& [name, text] : files) {
      std::filesystem::create_directories((root.path() / name).parent_path());
      root.Write(name, text);
    }
    return std::pair(UsableCores(root.path()), UsableMemory(root.path()));
  };
  const auto all = limits({});
  const std::pair<size_t, uint64_t> small(1, 4096);
  const std::string group = "sys/fs/cgroup/";
  EXPECT_EQ(limits({{group + "cpu.max", "max 100000\n"}, {group + "memory.max", "max\n"}}), all);
  EXPECT_EQ(limits({{group + "cpu/cpu.cfs_quota_us", "-1\n"},
                    {group + "cpu/cpu.cfs_period_us", "100000\n"}}),
            all);
  EXPECT_EQ(limits({{group + "cpu.max", "150000 100000\n"}}).first, std::min<size_t>(all.first, 2));
  EXPECT_EQ(limits({{group + "cpu.max", "50000 100000\n"}, {group + "memory.max", "4096\n"}}),
            small);
  EXPECT_EQ(limits({{group + "cpu/cpu.cfs_quota_us", "100000\n"},
                    {group + "cpu/cpu.cfs_period_us", "100000\n"},
                    {group + "memory/memory.limit_in_bytes", "4096\n"}}),
            small);
  EXPECT_EQ(limits({{"proc/self/cgroup", "0::/a/b\n"},
                    {group + "a/cpu.max", "1000 100000\n"},
                    {group + "a/b/memory.max", "4096\n"}}),
            small);
}

TEST(Endpoint, OnlyWhatSurelyStaysOnThisMachineIsLoopback) {
  for (const char* address : {"127.0.0.1:1", "127.9.9.9:1", "localhost:1", "[::1]:1",
                              "dns:///localhost:1", "ipv4:127.0.0.1:1,127.0.0.1:2", "unix:/run/s"})
    EXPECT_TRUE(IsLoopback(address)) << address;
  for (const char* address :
       {"", ":1", "0.0.0.0:1", "[::]:1", "127.0.0.1.example:1", "localhost.example:1",
        "ipv4:127.0.0.1:1,192.0.2.1:2", "dns://192.0.2.1/localhost:1"})
    EXPECT_FALSE(IsLoopback(address)) << address;
}

}  // namespace
}  // namespace snapgraph
