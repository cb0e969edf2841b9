#include "server/http/json_codec.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <vector>

#include "base/status.h"
#include "base/text.h"

namespace snapgraph {
namespace {

constexpr std::string_view kTypeUrlPrefix = "type.googleapis.com";

// Protobuf's parser takes much that is not JSON, and 300 bytes of memory for each open bracket.
class SyntaxCheck final : public nlohmann::json::json_sax_t {
 public:
  explicit SyntaxCheck(const Cancellation& cancellation) : cancellation_(cancellation) {}

  bool null() override { return Value(); }
  bool boolean(bool) override { return Value(); }
  bool number_integer(number_integer_t) override { return Value(); }
  bool number_unsigned(number_unsigned_t) override { return Value(); }
  bool number_float(number_float_t, const string_t&) override { return Value(); }
  bool string(string_t&) override { return Value(); }
  bool binary(binary_t&) override { return false; }
  bool start_array(size_t) override { return Value() && ++depth_ <= kMaxDepth; }
  bool end_array() override { return --depth_ >= 0; }

  bool start_object(size_t) override {
    first_keys_.push_back(keys_.size());
    return ++depth_ <= kMaxDepth && Value();
  }

  bool key(string_t& name) override {
    keys_.push_back(std::hash<string_t>()(name));
    return true;
  }

  bool end_object() override {
    const auto own = std::span(keys_).subspan(first_keys_.back());
    std::ranges::sort(own);
    if (std::ranges::adjacent_find(own) != own.end()) {
      problem_ = "an object has the same key twice";
      return false;
    }
    keys_.resize(first_keys_.back());
    first_keys_.pop_back();
    return --depth_ >= 0;
  }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) override {
    const std::string_view what = error.what();  // "[its id] what is wrong; last read: ..."
    problem_ = what.substr(0, what.find("; last read")).substr(what.find(' ') + 1);
    return false;
  }

  size_t values() const { return values_; }
  const std::string& problem() const { return problem_; }

 private:
  static constexpr int kMaxDepth = 32;

  bool Value() { return depth_ > 0 && (++values_ % 4096 != 0 || cancellation_.Check().ok()); }

  const Cancellation& cancellation_;
  size_t values_ = 0;
  std::vector<size_t> keys_;  // The hashes of the open objects' keys.
  std::vector<size_t> first_keys_;
  int depth_ = 0;
  std::string problem_ = "it must be one object, nested at most 32 deep";
};

// Ends early once the work is cancelled. The parser itself goes on even after an error.
class CancellableInput final : public google::protobuf::io::ZeroCopyInputStream {
 public:
  CancellableInput(std::string_view bytes, const Cancellation& cancellation)
      : bytes_(bytes.data(), static_cast<int>(bytes.size()), /*block_size=*/1 << 16),
        cancellation_(cancellation) {}

  bool Next(const void** data, int* size) override {
    return cancellation_.Check().ok() && bytes_.Next(data, size);
  }
  void BackUp(int count) override { bytes_.BackUp(count); }
  bool Skip(int count) override { return bytes_.Skip(count); }
  int64_t ByteCount() const override { return bytes_.ByteCount(); }

 private:
  google::protobuf::io::ArrayInputStream bytes_;
  const Cancellation& cancellation_;
};

google::protobuf::util::TypeResolver* Resolver() {
  static auto* const resolver = google::protobuf::util::NewTypeResolverForDescriptorPool(
      std::string(kTypeUrlPrefix), google::protobuf::DescriptorPool::generated_pool());
  return resolver;
}

std::string TypeUrl(const google::protobuf::Descriptor& type) {
  return std::string(kTypeUrlPrefix) + "/" + type.full_name();
}

absl::Status NotJsonOf(const google::protobuf::Descriptor& type, std::string_view problem) {
  constexpr size_t kMostBytes = 300;
  return InvalidArgument("this is not a valid %s (see /openapi.json): %s", type.name(),
                         Printable(problem.substr(0, kMostBytes)));
}

}  // namespace

absl::StatusOr<std::string> JsonToWire(const google::protobuf::Descriptor& type,
                                       std::string_view json,
                                       absl::FunctionRef<absl::Status(size_t)> hold,
                                       const Cancellation& cancellation) {
  if (json.starts_with("\xEF\xBB\xBF")) json.remove_prefix(3);  // As Windows saves files.
  std::string wire;
  if (json.empty()) return wire;
  SyntaxCheck check(cancellation);
  const bool is_json = nlohmann::json::sax_parse(json, &check);
  SG_RETURN_IF_ERROR(cancellation.Check());
  if (!is_json) return NotJsonOf(type, check.problem());
  SG_RETURN_IF_ERROR(hold(kJsonByteCost * json.size() + kJsonValueCost * check.values()));

  CancellableInput input(json, cancellation);
  google::protobuf::io::StringOutputStream output(&wire);
  const auto status =
      google::protobuf::util::JsonToBinaryStream(Resolver(), TypeUrl(type), &input, &output);
  SG_RETURN_IF_ERROR(cancellation.Check());
  if (!status.ok()) return NotJsonOf(type, status.message().as_string());
  return wire;
}

}  // namespace snapgraph
