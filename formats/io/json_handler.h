#ifndef SNAPGRAPH_FORMATS_IO_JSON_HANDLER_H_
#define SNAPGRAPH_FORMATS_IO_JSON_HANDLER_H_

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "base/status.h"

namespace snapgraph {

// The parser's events, with every scalar as text and every error as a status. A subclass sees the
// value's place as depth() and key().
class JsonHandler : public nlohmann::json_sax<nlohmann::json> {
 public:
  enum class ScalarType { kNull, kFlag, kNumber, kString };

  bool null() final { return Take(Scalar("", ScalarType::kNull)); }
  bool boolean(bool value) final {
    return Take(Scalar(value ? "true" : "false", ScalarType::kFlag));
  }
  bool number_integer(int64_t value) final {
    return Take(Scalar(std::to_string(value), ScalarType::kNumber));
  }
  bool number_unsigned(uint64_t value) final {
    return Take(Scalar(std::to_string(value), ScalarType::kNumber));
  }
  bool number_float(double /*value*/, const std::string& text) final {
    return Take(Scalar(text, ScalarType::kNumber));
  }
  bool string(std::string& text) final {
    return Take(Scalar(std::move(text), ScalarType::kString));
  }
  bool binary(binary_t& /*value*/) final { return true; }
  bool start_object(size_t /*size*/) final { return Enter(/*is_array=*/false); }
  bool start_array(size_t /*size*/) final { return Enter(/*is_array=*/true); }
  bool end_object() final { return Leave(); }
  bool end_array() final { return Leave(); }

  bool key(std::string& text) final {
    key_ = std::move(text);
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) final {
    return Take(InvalidArgument("this is not valid JSON at byte %d; correct it", position));
  }

  const absl::Status& status() const { return status_; }

 protected:
  size_t depth() const { return depth_; }  // How many objects and arrays are around the value.
  const std::string& key() const { return key_; }  // The last that was read.

 private:
  static constexpr size_t kMaxDepth = 100;

  virtual absl::Status Scalar(std::string text, ScalarType type) = 0;
  virtual absl::Status Open(bool is_array) = 0;
  virtual absl::Status Close() = 0;

  bool Take(const absl::Status& status) {
    status_.Update(status);
    return status_.ok();
  }

  bool Enter(bool is_array) {
    const bool goes_on = Take(
        depth_ < kMaxDepth ? Open(is_array)
                           : InvalidArgument("values nest over %d deep; flatten them", kMaxDepth));
    ++depth_;
    return goes_on;
  }

  bool Leave() {
    --depth_;
    return Take(Close());
  }

  absl::Status status_;
  std::string key_;
  size_t depth_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_IO_JSON_HANDLER_H_
