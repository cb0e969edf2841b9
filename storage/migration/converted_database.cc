#include "storage/migration/converted_database.h"

#include <utility>

namespace snapgraph {
namespace {

class ConvertedView final : public Database::View {
 public:
  ConvertedView(std::shared_ptr<const View> stored, ValueConverter convert)
      : stored_(std::move(stored)), convert_(std::move(convert)) {}

  absl::Status Get(Family family, std::span<const std::string> keys,
                   ValueVisitor visit) const override {
    return stored_->Get(family, keys, [&](size_t i, std::optional<std::string_view> value) {
      const std::optional<std::string> converted =
          value ? convert_(family, keys[i], *value) : std::nullopt;
      return converted ? visit(i, *converted) : visit(i, value);
    });
  }

  absl::Status Scan(Family family, const KeyRange& range, EntryVisitor visit) const override {
    if (family == Family::kLog) return absl::OkStatus();
    return stored_->Scan(family, range, [&](std::string_view key, std::string_view value) {
      const std::optional<std::string> converted = convert_(family, key, value);
      return converted ? visit(key, *converted) : visit(key, value);
    });
  }

  absl::StatusOr<std::optional<Database::Entry>> First(Family family,
                                                       const KeyRange& range) const override {
    if (family == Family::kLog) return std::nullopt;
    return Convert(family, stored_->First(family, range));
  }

  absl::StatusOr<std::optional<Database::Entry>> Last(Family family,
                                                      const KeyRange& range) const override {
    return Convert(family, stored_->Last(family, range));
  }

 private:
  using Found = absl::StatusOr<std::optional<Database::Entry>>;

  Found Convert(Family family, Found found) const {
    if (!found.ok() || !found->has_value()) return found;
    auto& [key, value] = **found;
    value = convert_(family, key, value).value_or(value);
    return found;
  }

  const std::shared_ptr<const View> stored_;
  const ValueConverter convert_;
};

class ConvertedDatabase final : public Database {
 public:
  ConvertedDatabase(std::unique_ptr<Database> stored, ValueConverter convert)
      : stored_(std::move(stored)),
        view_(std::make_shared<ConvertedView>(stored_->Latest(), std::move(convert))) {}

  std::shared_ptr<const View> Latest() const override { return view_; }

  // The stored database refuses every change.
  std::unique_ptr<Loader> NewLoader(Family family) override { return stored_->NewLoader(family); }
  std::unique_ptr<BulkWrite> NewBulkWrite() override { return stored_->NewBulkWrite(); }
  absl::Status Write(std::span<const Change> changes) override { return stored_->Write(changes); }
  absl::Status Erase(Family family, const KeyRange& range) override {
    return stored_->Erase(family, range);
  }
  absl::Status CheckSpace() const override { return stored_->CheckSpace(); }
  absl::Status AwaitOlderViews(const Cancellation& cancellation) override {
    return stored_->AwaitOlderViews(cancellation);
  }
  absl::Status Scrub(std::span<const KeyRange> ranges, const Cancellation& cancellation) override {
    return stored_->Scrub(ranges, cancellation);
  }
  std::filesystem::path NewScratchPath() override { return stored_->NewScratchPath(); }
  uint64_t reads() const override { return stored_->reads(); }
  bool read_only() const override { return true; }
  Stats stats() const override { return stored_->stats(); }
  absl::Status LendForBackup(const std::function<absl::Status(rocksdb::DB&)>& copy) override {
    return stored_->LendForBackup(copy);
  }

 private:
  const std::unique_ptr<Database> stored_;
  const std::shared_ptr<const View> view_;
};

}  // namespace

std::unique_ptr<Database> WithConvertedValues(std::unique_ptr<Database> read_only,
                                              ValueConverter convert) {
  return std::make_unique<ConvertedDatabase>(std::move(read_only), std::move(convert));
}

}  // namespace snapgraph
