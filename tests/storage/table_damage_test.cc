// RocksDB trusts parts of a table's end before it has checked them.

#include <fstream>

#include "storage/migration/formats.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

namespace fs = std::filesystem;

void FlipBits(const fs::path& path, std::streamoff offset, int mask) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  const int byte = file.seekg(offset).get();
  file.seekp(offset).put(static_cast<char>(byte ^ mask));
}

absl::StatusOr<std::optional<std::string>> ReadOnlyRow(const fs::path& directory) {
  SG_ASSIGN_OR_RETURN(const auto database,
                      Database::OpenReadOnly(directory, kStoreFormat, {1 << 16}));
  return ReadValue(*database->Latest(), Family::kRows, "key");
}

TEST(TableDamage, AnyChangedByteGivesDataLossOrTheRightValue) {
  const TemporaryDirectory directory;
  {
    const auto database = Must(Database::Open(directory.path(), kStoreFormat, {1 << 16}));
    const auto loader = database->NewLoader(Family::kRows);
    ASSERT_TRUE(loader->Add("key", "value").ok());
    ASSERT_TRUE(loader->Add("padding", std::string(40000, 'x')).ok());  // Enough for a file.
    ASSERT_TRUE(loader->Finish().ok());
  }
  fs::path table;
  for (const fs::path& file : fs::directory_iterator(directory.path())) {
    if (file.extension() == ".sst") table = file;
  }
  const auto size = static_cast<std::streamoff>(fs::file_size(table));
  int refusals = 0;
  for (std::streamoff offset = 0; offset < size; ++offset) {
    for (const int mask : {0x01, 0x80}) {
      FlipBits(table, offset, mask);
      const auto value = ReadOnlyRow(directory.path());
      FlipBits(table, offset, mask);
      refusals += value.ok() ? 0 : 1;
      ASSERT_TRUE(value.ok() ? *value == "value" : absl::IsDataLoss(value.status()))
          << "byte " << offset << " of " << size << ": " << value.status();
    }
  }
  EXPECT_GT(refusals, size);
  EXPECT_EQ(Must(ReadOnlyRow(directory.path())), "value");
}

}  // namespace
}  // namespace snapgraph
