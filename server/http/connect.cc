#include "server/http/connect.h"

#include <array>
#include <boost/endian/conversion.hpp>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"

namespace snapgraph {
namespace {

// A message may hold a user's bytes, which must not make it unwritable.
std::string DumpAnyText(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

nlohmann::json ErrorObject(const absl::Status& status) {
  return {{"code", ConnectCodeOf(status.code())}, {"message", std::string(status.message())}};
}

}  // namespace

unsigned HttpStatusOf(absl::StatusCode code) {
  // In the order of gRPC's codes.
  constexpr std::array<unsigned, 17> kStatuses = {200, 499, 500, 400, 504, 404, 409, 403, 429,
                                                  400, 409, 400, 501, 500, 503, 500, 401};
  return kStatuses.at(static_cast<size_t>(code));
}

std::string ConnectCodeOf(absl::StatusCode code) {
  return code == absl::StatusCode::kCancelled
             ? "canceled"
             : absl::AsciiStrToLower(absl::StatusCodeToString(code));
}

std::string ErrorJson(const absl::Status& status) { return DumpAnyText(ErrorObject(status)); }

std::string EndOfStreamJson(const CallEnd& end) {
  nlohmann::json message = nlohmann::json::object();
  if (!end.status.ok()) message["error"] = ErrorObject(end.status);
  for (const auto& [key, value] : end.trailers) message["metadata"][key].push_back(value);
  return DumpAnyText(message);
}

Envelope Envelope::Decode(std::string_view bytes) {
  const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
  return {data[0], boost::endian::load_big_u32(data + 1)};
}

std::string Envelope::Encode() const {
  std::array<unsigned char, kBytes> bytes{flags};
  boost::endian::store_big_u32(&bytes[1], size);
  return {bytes.begin(), bytes.end()};
}

std::optional<Codec> Codec::Of(std::string_view content_type) {
  const std::string type = MediaTypeOf(content_type);
  for (const Codec codec :
       {Codec{true, false}, Codec{false, false}, Codec{true, true}, Codec{false, true}}) {
    if (codec.content_type() == type) return codec;
  }
  return std::nullopt;
}

std::string_view Codec::content_type() const {
  if (has_envelopes) return is_json ? "application/connect+json" : "application/connect+proto";
  return is_json ? "application/json" : "application/proto";
}

std::string MediaTypeOf(std::string_view content_type) {
  const std::string type(content_type.substr(0, content_type.find(';')));
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(type));
}

}  // namespace snapgraph
