#include "bench/bare_rows.h"

#include <rocksdb/cache.h>
#include <rocksdb/db.h>

#include <algorithm>
#include <vector>

#include "storage/kv/rocks/options.h"
#include "storage/kv/rocks/status.h"

namespace snapgraph {

using rocks::Convert;

BareRows::BareRows(rocksdb::DB* db, GenerationId generation) : db_(db), generation_(generation) {}
BareRows::~BareRows() = default;

absl::StatusOr<std::unique_ptr<BareRows>> BareRows::CopyOf(const Snapshot& snapshot,
                                                           const std::filesystem::path& directory,
                                                           size_t cache_bytes) {
  const rocksdb::Options options(
      rocks::DatabaseOptions(),
      rocks::FamilyOptions(Family::kRows, rocksdb::NewLRUCache(cache_bytes)));
  rocksdb::DB* db = nullptr;
  SG_RETURN_IF_ERROR(Convert(rocksdb::DB::Open(options, directory, &db)));
  const GenerationId generation = snapshot.record.generation;
  std::unique_ptr<BareRows> rows(new BareRows(db, generation));
  SG_RETURN_IF_ERROR(snapshot.view->Scan(Family::kRows, GenerationRange(generation, generation + 1),
                                         [&](std::string_view key, std::string_view value) {
                                           return Convert(db->Put({}, key, value));
                                         }));
  SG_RETURN_IF_ERROR(Convert(db->CompactRange({}, nullptr, nullptr)));
  return rows;
}

absl::Status BareRows::Rewrite(std::span<const NodeId> nodes) {
  std::vector<NodeId> sorted(nodes.begin(), nodes.end());
  std::ranges::sort(sorted);
  std::vector<std::string> keys;
  keys.reserve(sorted.size());
  for (const NodeId node : sorted) keys.push_back(ChunkKey(generation_, Direction::kOut, node));
  const std::vector<rocksdb::Slice> slices(keys.begin(), keys.end());
  std::vector<rocksdb::PinnableSlice> values(keys.size());
  std::vector<rocksdb::Status> statuses(keys.size());
  db_->MultiGet({}, db_->DefaultColumnFamily(), keys.size(), slices.data(), values.data(),
                statuses.data(), /*sorted_input=*/true);
  rocksdb::WriteBatch batch;
  for (size_t i = 0; i < keys.size(); ++i) {
    SG_RETURN_IF_ERROR(Convert(statuses[i]));
    SG_RETURN_IF_ERROR(Convert(batch.Put(slices[i], values[i])));
  }
  rocksdb::WriteOptions options;
  options.sync = true;
  return Convert(db_->Write(options, &batch));
}

}  // namespace snapgraph
