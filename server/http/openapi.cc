#include "server/http/openapi.h"

#include <google/protobuf/descriptor.pb.h>

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "proto/service.h"
#include "server/api/methods.h"
#include "server/http/connect.h"
#include "server/http/embedded.h"
#include "server/http/uploads.h"

namespace snapgraph {
namespace {

namespace protobuf = google::protobuf;
using Document = nlohmann::ordered_json;

class OpenApiWriter {
 public:
  OpenApiWriter() {
    protobuf::FileDescriptorSet files;
    files.ParseFromString(std::string(ApiDescriptors()[0].bytes));
    for (const protobuf::FileDescriptorProto& file : files.file()) commented_.BuildFile(file);
  }

  Document Write() {
    const protobuf::ServiceDescriptor& service =
        *commented_.FindServiceByName(SnapgraphService().full_name());
    Document paths = Document::object();
    for (int i = 0; i < service.method_count(); ++i) {
      const Method& method =
          *FindMethod("/" + service.full_name() + "/" + service.method(i)->name());
      if (method.descriptor->client_streaming()) continue;
      Document& operation = paths[method.path]["post"] = Operation(method);
      operation["requestBody"] = {
          {"required", true},
          {"content", Content("application/json", Reference(*service.method(i)->input_type()))}};
    }
    for (const UploadRoute& route : UploadRoutes())
      paths["/graphs/{graph}" + std::string(route.suffix)]["put"] = Upload(route);
    schemas_["Error"] = ErrorSchema();
    return {{"openapi", "3.1.0"},
            {"info",
             {{"title", "Snapgraph"},
              {"version", SNAPGRAPH_VERSION},
              {"description", CommentOf(service) +
                                  "\n\nMetadata are HTTP headers, and trailing ones start with "
                                  "\"trailer-\". The methods that take a stream of messages are "
                                  "left out here; a Connect client calls them."}}},
            {"security", {Document::object(), {{"token", Document::array()}}}},
            {"paths", paths},
            {"components",
             {{"securitySchemes", {{"token", {{"type", "http"}, {"scheme", "bearer"}}}}},
              {"schemas", schemas_}}}};
  }

 private:
  template <class Described>
  static std::string CommentOf(const Described& described) {
    protobuf::SourceLocation location;
    described.GetSourceLocation(&location);
    return std::string(absl::StripAsciiWhitespace(
        absl::StrReplaceAll(location.leading_comments, {{"\n\n ", "\n\n"}, {"\n ", " "}})));
  }

  static Document Content(const char* type, Document schema) {
    return {{type, {{"schema", std::move(schema)}}}};
  }

  static Document Named(const std::string& name) {
    return {{"$ref", "#/components/schemas/" + name}};
  }

  static Document ErrorSchema() {
    Document codes = Document::array();
    for (int code = 1; code <= static_cast<int>(absl::StatusCode::kUnauthenticated); ++code)
      codes.push_back(ConnectCodeOf(static_cast<absl::StatusCode>(code)));
    return {{"type", "object"},
            {"required", Document::array({"code", "message"})},
            {"properties",
             {{"code", {{"type", "string"}, {"enum", codes}}}, {"message", {{"type", "string"}}}}}};
  }

  Document Operation(const Method& method) {
    const protobuf::MethodDescriptor& described =
        *commented_.FindMethodByName(method.descriptor->full_name());
    const bool is_stream = described.server_streaming();
    const std::string role =
        "A token needs the role " + std::string(RoleName(method.access.role)) + ".";
    return {{"operationId", described.name()},
            {"description",
             std::string(absl::StripAsciiWhitespace(CommentOf(described) + "\n\n" + role))},
            {"responses",
             {{"200",
               {{"description", is_stream ? "One reply a line." : "The reply."},
                {"content", Content(is_stream ? "application/x-ndjson" : "application/json",
                                    Reference(*described.output_type()))}}},
              {"default",
               {{"description", "The call failed."},
                {"content", Content("application/json", Named("Error"))}}}}}};
  }

  Document Upload(const UploadRoute& route) {
    Document operation = Operation(route.method);
    operation["description"] =
        "The body is a file, and the options are the command line's. A token needs the role " +
        std::string(RoleName(route.method.access.role)) + ".";
    Document& parameters = operation["parameters"];
    parameters.push_back(
        {{"name", "graph"}, {"in", "path"}, {"required", true}, {"schema", {{"type", "string"}}}});
    for (const auto& [name, option] : route.Options()) {
      const protobuf::FieldDescriptor& field =
          *commented_.FindFieldByName(option.field->full_name());
      const bool is_text = field.is_repeated() || field.enum_type() != nullptr;
      Document parameter = {
          {"name", name},
          {"in", "query"},
          {"description", CommentOf(field)},
          {"schema", is_text ? Document{{"type", "string"}} : ValueSchema(field)}};
      if (!option.example.empty()) parameter["example"] = option.example;
      parameters.push_back(std::move(parameter));
    }
    operation["requestBody"] = {{"required", true},
                                {"content", Content("application/octet-stream",
                                                    {{"type", "string"}, {"format", "binary"}})}};
    return operation;
  }

  static std::string NameOf(const std::string& full_name) {
    return absl::StrReplaceAll(full_name, {{"snapgraph.v1.", ""}});
  }

  Document Reference(const protobuf::Descriptor& type) {
    if (type.full_name() == "google.protobuf.Timestamp")
      return {{"type", "string"}, {"format", "date-time"}};
    if (type.full_name() == "google.protobuf.Duration")
      return {{"type", "string"}, {"pattern", "^-?[0-9]+(\\.[0-9]{1,9})?s$"}};
    const std::string name = NameOf(type.full_name());
    if (schemas_.contains(name)) return Named(name);
    schemas_[name] = nullptr;  // A type may contain itself.
    Document schema = {{"type", "object"}, {"properties", Document::object()}};
    if (const std::string comment = CommentOf(type); !comment.empty())
      schema["description"] = comment;
    for (int i = 0; i < type.field_count(); ++i)
      schema["properties"][type.field(i)->json_name()] = FieldSchema(*type.field(i));
    schemas_[name] = std::move(schema);
    return Named(name);
  }

  Document FieldSchema(const protobuf::FieldDescriptor& field) {
    Document schema;
    if (field.is_map()) {
      schema = {{"type", "object"},
                {"additionalProperties", ValueSchema(*field.message_type()->map_value())}};
    } else if (field.is_repeated()) {
      schema = {{"type", "array"}, {"items", ValueSchema(field)}};
    } else {
      schema = ValueSchema(field);
    }
    std::string comment = CommentOf(field);
    if (const protobuf::OneofDescriptor* const choice = field.real_containing_oneof())
      comment += " It excludes the other kinds of " + choice->name() + ".";
    if (!comment.empty()) schema["description"] = std::string(absl::StripAsciiWhitespace(comment));
    return schema;
  }

  Document ValueSchema(const protobuf::FieldDescriptor& field) {
    using Described = protobuf::FieldDescriptor;
    switch (field.cpp_type()) {
      case Described::CPPTYPE_MESSAGE:
        return Reference(*field.message_type());
      case Described::CPPTYPE_ENUM: {
        Document names = Document::array();
        for (int i = 0; i < field.enum_type()->value_count(); ++i)
          names.push_back(field.enum_type()->value(i)->name());
        return {{"type", "string"}, {"enum", names}};
      }
      case Described::CPPTYPE_STRING:
        if (field.type() == Described::TYPE_BYTES)
          return {{"type", "string"}, {"contentEncoding", "base64"}};
        return {{"type", "string"}};
      case Described::CPPTYPE_BOOL:
        return {{"type", "boolean"}};
      case Described::CPPTYPE_FLOAT:
      case Described::CPPTYPE_DOUBLE:
        return {{"type", "number"}, {"format", field.cpp_type_name()}};
      case Described::CPPTYPE_INT32:
      case Described::CPPTYPE_UINT32:
        return {{"type", "integer"}, {"format", field.cpp_type_name()}};
      default:  // Replies have 64-bit numbers as text, since JavaScript would round them.
        return {{"type", Document::array({"string", "integer"})},
                {"format", field.cpp_type_name()},
                {"pattern", "^-?[0-9]+$"}};
    }
  }

  protobuf::DescriptorPool commented_;  // The program's own descriptors lack the comments.
  Document schemas_ = Document::object();
};

}  // namespace

std::string OpenApiJson() { return OpenApiWriter().Write().dump(1); }

}  // namespace snapgraph
