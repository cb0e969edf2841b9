#include "server/http/json_codec.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/status.h"
#include "base/text.h"

namespace snapgraph {
namespace {

constexpr std::string_view kTypeUrlPrefix = "type.googleapis.com";

// Protobuf's parser takes much that is not JSON, and 300 bytes of memory for each open bracket.
class SyntaxCheck final : public nlohmann::json::json_sax_t {
 public:
  bool null() override { return depth_ > 0; }
  bool boolean(bool) override { return depth_ > 0; }
  bool number_integer(number_integer_t) override { return depth_ > 0; }
  bool number_unsigned(number_unsigned_t) override { return depth_ > 0; }
  bool number_float(number_float_t, const string_t&) override { return depth_ > 0; }
  bool string(string_t&) override { return depth_ > 0; }
  bool binary(binary_t&) override { return false; }
  bool key(string_t&) override { return true; }
  bool start_object(size_t) override { return ++depth_ <= kMaxDepth; }
  bool start_array(size_t) override { return depth_ > 0 && ++depth_ <= kMaxDepth; }
  bool end_object() override { return --depth_ >= 0; }
  bool end_array() override { return --depth_ >= 0; }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) override {
    const std::string_view what = error.what();  // "[its id] what is wrong; last read: ..."
    problem_ = what.substr(0, what.find("; last read")).substr(what.find(' ') + 1);
    return false;
  }

  const std::string& problem() const { return problem_; }

 private:
  static constexpr int kMaxDepth = 32;

  int depth_ = 0;
  std::string problem_ = "it must be one object, nested at most 32 deep";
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
  return InvalidArgument("the JSON is no %s: %s", type.name(),
                         Printable(problem.substr(0, kMostBytes)));
}

}  // namespace

absl::StatusOr<std::string> JsonToWire(const google::protobuf::Descriptor& type,
                                       std::string_view json) {
  if (json.starts_with("\xEF\xBB\xBF")) json.remove_prefix(3);  // As Windows saves files.
  std::string wire;
  if (json.empty()) return wire;
  if (SyntaxCheck check; !nlohmann::json::sax_parse(json, &check))
    return NotJsonOf(type, check.problem());
  const auto status = google::protobuf::util::JsonToBinaryString(Resolver(), TypeUrl(type),
                                                                 {json.data(), json.size()}, &wire);
  if (!status.ok()) return NotJsonOf(type, status.message().as_string());
  return wire;
}

absl::StatusOr<std::string> MessageToJson(const google::protobuf::Message& message) {
  std::string wire;
  {
    google::protobuf::io::StringOutputStream bytes(&wire);
    google::protobuf::io::CodedOutputStream output(&bytes);
    output.SetSerializationDeterministic(true);  // Sorts the maps.
    message.SerializeToCodedStream(&output);
  }
  std::string json;
  const auto status = google::protobuf::util::BinaryToJsonString(
      Resolver(), TypeUrl(*message.GetDescriptor()), wire, &json);
  if (!status.ok())
    return absl::InternalError("a reply could not be written as JSON: " + status.ToString());
  return json;
}

}  // namespace snapgraph
