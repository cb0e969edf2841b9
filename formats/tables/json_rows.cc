#include "formats/tables/json_rows.h"

#include <optional>
#include <utility>

#include "formats/io/json_handler.h"

namespace snapgraph {

class JsonRows::Handler final : public JsonHandler {
 public:
  explicit Handler(JsonRows& rows) : rows_(rows) {}

 private:
  static constexpr size_t kLongestName = 256;

  static absl::Status NoObject() {
    return InvalidArgument("the line is no JSON object; put one on each line");
  }

  absl::Status Scalar(std::string text, ScalarType /*type*/) override {
    if (depth() == 0) return NoObject();
    if (!skipped_depth_)
      rows_.Set(depth() == 1 ? key() : prefixes_.back() + key(), std::move(text));
    return absl::OkStatus();
  }

  absl::Status Open(bool is_array) override {
    if (depth() == 0) return is_array ? NoObject() : absl::OkStatus();
    if (skipped_depth_) return absl::OkStatus();
    std::string prefix = (depth() == 1 ? "" : prefixes_.back()) + key() + ".";
    if (is_array || prefix.size() > kLongestName) {
      skipped_depth_ = depth();
    } else {
      prefixes_.push_back(std::move(prefix));
    }
    return absl::OkStatus();
  }

  absl::Status Close() override {
    if (!skipped_depth_ && depth() > 0) prefixes_.pop_back();
    if (skipped_depth_ == depth()) skipped_depth_.reset();
    return absl::OkStatus();
  }

  JsonRows& rows_;
  std::vector<std::string> prefixes_;
  std::optional<size_t> skipped_depth_;  // Of the value that is being passed over.
};

JsonRows::JsonRows(std::span<const std::string> columns)
    : learns_(columns.empty()), columns_(columns.begin(), columns.end()), cells_(columns.size()) {
  for (size_t i = 0; i < columns.size(); ++i) places_[columns[i]] = i;
}

void JsonRows::Set(const std::string& column, std::string value) {
  constexpr size_t kMostColumns = 256;
  if (learns_ && columns_.size() < kMostColumns &&
      places_.try_emplace(column, columns_.size()).second) {
    columns_.push_back(column);
    cells_.emplace_back();
  }
  if (const auto found = places_.find(column); found != places_.end())
    cells_[found->second] = std::move(value);
}

absl::Status JsonRows::Split(std::string_view line) {
  for (std::string& cell : cells_) cell.clear();
  Handler handler(*this);
  nlohmann::json::sax_parse(line, &handler);
  return handler.status();
}

}  // namespace snapgraph
