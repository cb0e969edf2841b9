#include "server/http/uploads.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "formats/tables/weights.h"
#include "proto/event_types.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph {
namespace {

using Described = google::protobuf::FieldDescriptor;
using GraphHeader = v1::ImportGraphRequest::Header;
using AttributesHeader = v1::ImportAttributesRequest::Header;

constexpr std::array<std::pair<const char*, v1::FieldType>, 4> kTypeOptions = {
    {{"tags", v1::FIELD_TYPE_TAGS},
     {"numbers", v1::FIELD_TYPE_NUMBER},
     {"flags", v1::FIELD_TYPE_FLAG},
     {"text", v1::FIELD_TYPE_TEXT}}};

absl::StatusOr<std::string> Unescape(const std::string& part) {
  std::string text;
  for (size_t i = 0; i < part.size(); ++i) {
    if (part[i] != '%') {
      text += part[i] == '+' ? ' ' : part[i];
      continue;
    }
    const std::string digits = part.substr(i + 1, 2);
    if (digits.size() != 2 || !std::ranges::all_of(digits, absl::ascii_isxdigit))
      return InvalidArgument("%s is not escaped as in a URL; write %% as %%25", Quoted(part));
    text += absl::HexStringToBytes(digits);
    i += 2;
  }
  SG_RETURN_IF_ERROR(ValidateUtf8(text));
  return text;
}

std::vector<std::string> SplitNames(const std::string& list) { return absl::StrSplit(list, ','); }

absl::Status SetOption(const std::string& name, const Described& field, std::string value,
                       Method::Message& message) {
  const google::protobuf::Reflection& fields = *message.GetReflection();
  if (field.type() == Described::TYPE_STRING) {
    if (!field.is_repeated()) {
      fields.SetString(&message, &field, std::move(value));
      return absl::OkStatus();
    }
    for (std::string& each : SplitNames(value)) fields.AddString(&message, &field, std::move(each));
    return absl::OkStatus();
  }
  const std::string given = value;
  if (field.type() == Described::TYPE_BOOL && value.empty()) value = "true";
  if (field.type() == Described::TYPE_ENUM)
    value = absl::AsciiStrToUpper(field.enum_type()->name() + "_" + value);
  // The text format would read 010 as octal.
  const bool is_octal = value.size() > 1 && value[0] == '0' && absl::ascii_isdigit(value[1]);
  class Silent final : public google::protobuf::io::ErrorCollector {
    void AddError(int, int, const std::string&) override {}
  } silent;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&silent);
  if (!is_octal && parser.ParseFieldValueFromString(value, &field, &message))
    return absl::OkStatus();
  return InvalidArgument("the option %s cannot be %s", name, Quoted(given));
}

absl::Status SetGraphOption(const std::string& name, const Described& field,
                            const std::string& value, GraphHeader& header) {
  v1::ImportGraphRequest::File& file = *header.mutable_file();
  if (name == "kinds" && value == "none") {
    file.set_no_kinds(true);
  } else if (name == "comments" && value == "none") {
    file.set_comments("");
  } else if (name == "no-header") {
    SG_RETURN_IF_ERROR(SetOption(name, field, value, file));
    file.set_header(!file.header());
  } else if (name == "event-weights") {
    SG_ASSIGN_OR_RETURN(const std::vector<EventType> types, ParseEventWeights(value, ','));
    FillEventTypes(types, *header.mutable_event_types());
  } else if (field.containing_type() == GraphHeader::descriptor()) {
    return SetOption(name, field, value, header);
  } else {
    return SetOption(name, field, value, file);
  }
  return absl::OkStatus();
}

absl::Status SetAttributesOption(const std::string& name, const Described& field,
                                 const std::string& value, AttributesHeader& header) {
  for (const auto& [option, type] : kTypeOptions) {
    if (name != option) continue;
    for (const std::string& column : SplitNames(value)) (*header.mutable_types())[column] = type;
    return absl::OkStatus();
  }
  return SetOption(name, field, value, header);
}

bool ImportsGraph(const UploadRoute& route) { return route.method.name == "ImportGraph"; }

}  // namespace

std::map<std::string, UploadRoute::Option> UploadRoute::Options() const {
  // These are the route's own, or say nothing of one file.
  static const std::set<std::string> left_out = {"graph", "check_numbering", "timed", "no_kinds",
                                                 "one_of_several"};
  std::map<std::string, Option> options;
  const auto add_fields = [&](const google::protobuf::Descriptor& type) {
    for (int i = 0; i < type.field_count(); ++i) {
      const Described& field = *type.field(i);
      if (field.message_type() == nullptr && !left_out.contains(field.name()))
        options[absl::StrReplaceAll(field.name(), {{"_", "-"}})] = {.field = &field};
    }
  };
  if (ImportsGraph(*this)) {
    add_fields(*GraphHeader::descriptor());
    add_fields(*v1::ImportGraphRequest::File::descriptor());
    options["no-header"] = options["header"];
    options["event-weights"] = {"view=1,purchase=5",
                                GraphHeader::descriptor()->FindFieldByName("event_types")};
  } else {
    add_fields(*AttributesHeader::descriptor());
    for (const auto& [name, type] : kTypeOptions)
      options[name] = {"a column,another",
                       AttributesHeader::descriptor()->FindFieldByName("types")};
  }
  return options;
}

absl::StatusOr<std::unique_ptr<Method::Message>> UploadRoute::Header(std::string_view graph,
                                                                     std::string_view query) const {
  SG_ASSIGN_OR_RETURN(const std::string graph_name, Unescape(std::string(graph)));
  auto edges = std::make_unique<v1::ImportGraphRequest>();
  edges->mutable_header()->set_graph(graph_name);
  edges->mutable_header()->mutable_file()->set_time("");  // Worked out, as by the command line.
  auto attributes = std::make_unique<v1::ImportAttributesRequest>();
  attributes->mutable_header()->set_graph(graph_name);

  const std::map<std::string, Option> known = Options();
  const std::vector<std::string> pairs = absl::StrSplit(std::string(query), '&', absl::SkipEmpty());
  for (const std::string& pair : pairs) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(pair, absl::MaxSplits('=', 1));
    SG_ASSIGN_OR_RETURN(const std::string spelling, Unescape(parts.first));
    SG_ASSIGN_OR_RETURN(const std::string value, Unescape(parts.second));
    const std::string name = absl::StrReplaceAll(spelling, {{"_", "-"}});
    const auto option = known.find(name);
    if (option == known.end()) {
      const auto add_name = [](std::string* out, const auto& entry) { *out += entry.first; };
      return InvalidArgument("there is no option %s; there are %s", Quoted(spelling),
                             absl::StrJoin(known, ", ", add_name));
    }
    const Described& field = *option->second.field;
    SG_RETURN_IF_ERROR(
        ImportsGraph(*this)
            ? SetGraphOption(name, field, value, *edges->mutable_header())
            : SetAttributesOption(name, field, value, *attributes->mutable_header()));
  }
  if (ImportsGraph(*this)) return edges;
  return attributes;
}

std::span<const UploadRoute> UploadRoutes() {
  static const std::array<UploadRoute, 2> routes = {
      {{"", *FindMethod("/snapgraph.v1.Snapgraph/ImportGraph")},
       {"/attributes", *FindMethod("/snapgraph.v1.Snapgraph/ImportAttributes")}}};
  return routes;
}

}  // namespace snapgraph
