#include "storage/nodes/key_index.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <string>

#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"

namespace snapgraph {
namespace {

struct BucketItem {
  bool operator==(const BucketItem&) const = default;

  uint32_t tag = 0;
  NodeId id = 0;
};

using Bucket = std::vector<BucketItem>;

uint32_t BucketOf(uint64_t digest, const GraphRecord& record) {
  return static_cast<uint32_t>((digest >> 32) * record.index_buckets >> 32);
}

std::string BucketKeyOf(const KeyDigest& digest, const GraphRecord& record) {
  return BucketKey(record.generation, BucketOf(digest.high, record));
}

std::string_view BytesOf(const Bucket& bucket) {
  return {reinterpret_cast<const char*>(bucket.data()), bucket.size() * sizeof(BucketItem)};
}

absl::Status DecodeBucket(std::optional<std::string_view> bytes, Bucket& bucket) {
  if (!bytes || bytes->size() % sizeof(BucketItem) != 0)
    return Damaged("a part of the index is missing");
  bucket.resize(bytes->size() / sizeof(BucketItem));
  std::ranges::copy(*bytes, reinterpret_cast<char*>(bucket.data()));
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteKeyIndex(Database& database, const GraphRecord& record,
                           std::span<const IndexedKey> keys, const Cancellation& cancellation) {
  const auto loader = database.NewLoader(Family::kIndex);
  Bucket bucket;
  auto key = keys.begin();
  for (uint32_t number = 0; number < record.index_buckets; ++number) {
    if (number % 1024 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    bucket.clear();
    for (; key != keys.end() && BucketOf(key->digest, record) == number; ++key)
      bucket.push_back({static_cast<uint32_t>(key->digest), static_cast<NodeId>(key->id)});
    SG_RETURN_IF_ERROR(loader->Add(BucketKey(record.generation, number), BytesOf(bucket)));
  }
  return loader->Finish();
}

absl::Status SearchKeyIndex(const Snapshot& snapshot, std::span<const KeyDigest> digests,
                            absl::FunctionRef<bool(size_t, uint64_t)> is_node_of,
                            absl::FunctionRef<void(size_t, NodeId)> visit) {
  const GraphRecord& record = snapshot.record;
  std::vector<std::string> keys;
  keys.reserve(digests.size());
  for (const KeyDigest& digest : digests) keys.push_back(IndexKey(record.generation, digest));
  std::vector<size_t> left;
  SG_RETURN_IF_ERROR(
      snapshot.Get(Family::kIndex, keys, [&](size_t i, std::optional<std::string_view> value) {
        if (!value) {
          left.push_back(i);
          return absl::OkStatus();
        }
        const uint64_t id = ByteReader(*value).Varint();
        if (!is_node_of(i, id)) return Damaged("the index names the wrong node");
        visit(i, static_cast<NodeId>(id));
        return absl::OkStatus();
      }));
  if (record.index_buckets == 0) return absl::OkStatus();

  std::ranges::sort(left, {}, [&](size_t i) { return digests[i]; });  // So that blocks are shared.
  keys.clear();
  for (const size_t i : left) keys.push_back(BucketKeyOf(digests[i], record));
  Bucket bucket;
  return snapshot.Get(Family::kIndex, keys,
                      [&](size_t k, std::optional<std::string_view> value) -> absl::Status {
                        SG_RETURN_IF_ERROR(DecodeBucket(value, bucket));
                        const size_t i = left[k];
                        for (const auto [tag, id] : bucket) {
                          if (tag == static_cast<uint32_t>(digests[i].high) && is_node_of(i, id))
                            visit(i, id);
                        }
                        return absl::OkStatus();
                      });
}

absl::Status RemoveFromBuckets(const Snapshot& snapshot,
                               std::span<const std::pair<KeyDigest, NodeId>> nodes,
                               std::vector<Database::Change>& changes) {
  if (snapshot.record.index_buckets == 0) return absl::OkStatus();
  std::map<std::string, Bucket> leaving;
  for (const auto& [digest, id] : nodes)
    leaving[BucketKeyOf(digest, snapshot.record)].push_back(
        {static_cast<uint32_t>(digest.high), id});
  std::vector<std::string> keys;
  keys.reserve(leaving.size());
  for (const auto& [key, items] : leaving) keys.push_back(key);
  Bucket bucket;
  return snapshot.Get(
      Family::kIndex, keys, [&](size_t i, std::optional<std::string_view> value) -> absl::Status {
        SG_RETURN_IF_ERROR(DecodeBucket(value, bucket));
        size_t removed = 0;
        for (const BucketItem item : leaving[keys[i]]) removed += std::erase(bucket, item);
        if (removed > 0) changes.push_back({Family::kIndex, keys[i], std::string(BytesOf(bucket))});
        return absl::OkStatus();
      });
}

absl::StatusOr<uint64_t> CountIndexedKeys(const Snapshot& snapshot) {
  const GenerationId id = snapshot.record.generation;
  const size_t bucket_key_bytes = BucketKey(id, 0).size();
  uint64_t count = 0;
  SG_RETURN_IF_ERROR(snapshot.view->Scan(Family::kIndex, GenerationRange(id, id + 1),
                                         [&](std::string_view key, std::string_view value) {
                                           count += key.size() == bucket_key_bytes
                                                        ? value.size() / sizeof(BucketItem)
                                                        : 1;
                                           return absl::OkStatus();
                                         }));
  return count;
}

}  // namespace snapgraph
