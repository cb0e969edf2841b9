#include "tests/support/memory_database.h"

#include <ranges>
#include <thread>

namespace snapgraph {

class MemoryDatabase::MapView final : public View {
 public:
  absl::Status Get(Family family, std::span<const std::string> keys,
                   ValueVisitor visit) const override {
    for (size_t i = 0; i < keys.size(); ++i) {
      const auto found = entries.find({family, keys[i]});
      SG_RETURN_IF_ERROR(visit(i, found == entries.end()
                                      ? std::nullopt
                                      : std::optional<std::string_view>(found->second)));
    }
    return absl::OkStatus();
  }

  auto In(Family family, const KeyRange& range) const {
    return std::ranges::subrange(entries.lower_bound({family, range.begin}),
                                 entries.lower_bound({family, range.end}));
  }

  absl::Status Scan(Family family, const KeyRange& range, EntryVisitor visit) const override {
    for (const auto& [key, value] : In(family, range)) SG_RETURN_IF_ERROR(visit(key.second, value));
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<Entry>> First(Family family, const KeyRange& range) const override {
    const auto found = In(family, range);
    return found.empty() ? std::nullopt
                         : std::optional(Entry{found.front().first.second, found.front().second});
  }

  absl::StatusOr<std::optional<Entry>> Last(Family family, const KeyRange& range) const override {
    const auto found = In(family, range);
    return found.empty() ? std::nullopt
                         : std::optional(Entry{found.back().first.second, found.back().second});
  }

  std::map<std::pair<Family, std::string>, std::string> entries;
};

MemoryDatabase::MemoryDatabase() : latest_(std::make_shared<MapView>()) {}

std::shared_ptr<const Database::View> MemoryDatabase::Latest() const {
  const std::lock_guard lock(mutex_);
  return latest_;
}

std::unique_ptr<Database::Loader> MemoryDatabase::NewLoader(Family family) {
  class MapLoader final : public Loader {
   public:
    MapLoader(Database& database, Family target) : database_(database), family_(target) {}

    absl::Status Add(std::string_view key, std::string_view value) override {
      changes_.push_back({family_, std::string(key), std::string(value)});
      return absl::OkStatus();
    }
    absl::Status Finish() override { return database_.Write(changes_); }

   private:
    Database& database_;
    Family family_;
    std::vector<Change> changes_;
  };
  return std::make_unique<MapLoader>(*this, family);
}

std::unique_ptr<Database::BulkWrite> MemoryDatabase::NewBulkWrite() {
  class MapWrite final : public BulkWrite {
   public:
    explicit MapWrite(MemoryDatabase& database) : database_(database) {}

    absl::Status Add(Family family, std::string_view key,
                     std::optional<std::string_view> value) override {
      if (std::exchange(last_keys_[family], std::string(key)) >= key)
        return absl::InternalError("keys must ascend");
      changes_.push_back({family, std::string(key), std::optional<std::string>(value)});
      return absl::OkStatus();
    }
    absl::Status Prepare() override { return absl::OkStatus(); }
    absl::Status Commit() override {
      SG_RETURN_IF_ERROR(database_.Write(changes_));
      const std::lock_guard lock(database_.mutex_);
      database_.last_bulk_write_ = std::move(changes_);
      return absl::OkStatus();
    }

   private:
    MemoryDatabase& database_;
    std::map<Family, std::string> last_keys_;
    std::vector<Change> changes_;
  };
  return std::make_unique<MapWrite>(*this);
}

absl::Status MemoryDatabase::Write(std::span<const Change> changes) {
  {
    const std::lock_guard lock(mutex_);
    const auto next = std::make_shared<MapView>(*latest_);
    for (const auto& [family, key, value] : changes) {
      if (value) {
        next->entries[{family, key}] = *value;
      } else {
        next->entries.erase({family, key});
      }
    }
    latest_ = next;
    ++writes_;
    last_write_.assign(changes.begin(), changes.end());
  }
  // Lets readers in while the database is ahead of the catalog.
  std::this_thread::sleep_for(std::chrono::microseconds(200));
  return absl::OkStatus();
}

absl::Status MemoryDatabase::Erase(Family family, const KeyRange& range) {
  std::vector<Change> changes;
  SG_RETURN_IF_ERROR(Latest()->Scan(family, range, [&](std::string_view key, std::string_view) {
    changes.push_back({family, std::string(key)});
    return absl::OkStatus();
  }));
  return changes.empty() ? absl::OkStatus() : Write(changes);
}

size_t MemoryDatabase::writes() const {
  const std::lock_guard lock(mutex_);
  return writes_;
}

std::vector<Database::Change> MemoryDatabase::last_write() const {
  const std::lock_guard lock(mutex_);
  return last_write_;
}

std::vector<Database::Change> MemoryDatabase::last_bulk_write() const {
  const std::lock_guard lock(mutex_);
  return last_bulk_write_;
}

}  // namespace snapgraph
