#include "formats/io/xml_reader.h"

#include <expat.h>

#include <memory>
#include <regex>
#include <utility>

#include "absl/strings/match.h"

namespace snapgraph {
namespace {

// What Expat hands to its callbacks, some of which still come after a stop.
struct XmlParseState {
  template <class Step>
  static void Do(void* data, Step step) {
    XmlParseState& run = *static_cast<XmlParseState*>(data);
    if (!run.status.ok()) return;
    run.handled = XML_GetCurrentByteIndex(run.parser);
    if (absl::Status status = step(run.visitor); !status.ok()) {
      run.status = run.input.Locate(XML_GetCurrentLineNumber(run.parser), status);
      XML_StopParser(run.parser, XML_FALSE);
    }
  }

  XML_Parser parser;
  LineReader& input;
  XmlVisitor& visitor;
  absl::Status status;
  XML_Index handled = 0;
};

void SetXmlHandlers(XML_Parser parser) {
  XML_SetStartElementHandler(parser, [](void* run, const char* tag, const char** pairs) {
    const std::string_view name = tag;
    XmlParseState::Do(run, [&](XmlVisitor& visitor) {
      return visitor.Open(name.substr(name.find(':') + 1), XmlAttributes(pairs));
    });
  });
  XML_SetEndElementHandler(parser, [](void* run, const char*) {
    XmlParseState::Do(run, [](XmlVisitor& visitor) { return visitor.Close(); });
  });
  XML_SetCharacterDataHandler(parser, [](void* run, const char* text, int size) {
    XmlParseState::Do(run, [&](XmlVisitor& visitor) {
      visitor.Text({text, static_cast<size_t>(size)});
      return absl::OkStatus();
    });
  });
  XML_SetDefaultHandlerExpand(parser, [](void* run, const char*, int) {
    XmlParseState::Do(run, [](XmlVisitor&) { return absl::OkStatus(); });
  });
  static constexpr auto kRefuse = [](void* run) {
    XmlParseState::Do(run, [](XmlVisitor&) {
      return InvalidArgument("the file has entities of its own; write their text in their place");
    });
  };
  XML_SetEntityDeclHandler(parser, [](void* run, const char*, int, const char*, int, const char*,
                                      const char*, const char*, const char*) { kRefuse(run); });
  XML_SetSkippedEntityHandler(parser, [](void* run, const char*, int) { kRefuse(run); });
}

}  // namespace

std::string_view XmlAttributes::operator[](std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (name == pair[0]) return pair[1];
  }
  return {};
}

absl::Status ReadXml(LineReader& input, XmlVisitor& visitor) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate("UTF-8"),
                                                                       XML_ParserFree);
  XmlParseState run{parser.get(), input, visitor};
  XML_SetUserData(run.parser, &run);
  SetXmlHandlers(run.parser);
  for (XML_Index fed = 0;;) {
    SG_ASSIGN_OR_RETURN(const std::string_view text, input.NextText());
    const XML_Status result =
        XML_Parse(run.parser, text.data(), static_cast<int>(text.size()), text.empty() ? 1 : 0);
    SG_RETURN_IF_ERROR(run.status);
    const uint64_t line = XML_GetCurrentLineNumber(run.parser);
    if (result != XML_STATUS_OK) {
      return input.ErrorAt(line,
                           absl::StrFormat("the XML is %s (%s); correct it, or fetch it again",
                                           text.empty() ? "cut short" : "malformed",
                                           XML_ErrorString(XML_GetErrorCode(run.parser))));
    }
    if (text.empty()) return absl::OkStatus();
    // Expat holds an unfinished token whole, and may put off its next try until that has doubled.
    fed += std::ssize(text);
    if (std::cmp_greater(fed - run.handled, 4 * kMaxLineBytes))
      return input.ErrorAt(line, "a tag or a comment is longer than 1 MiB; is a quote missing?");
  }
}

std::optional<std::string> DeclaredEncoding(std::string_view bytes) {
  static const std::regex declaration(R"(^<\?xml[^>]*encoding\s*=\s*["']([\w.-]+))");
  const std::string start(bytes.substr(0, 200));
  std::smatch match;
  if (!std::regex_search(start, match, declaration) ||
      absl::StartsWithIgnoreCase(match.str(1), "utf"))
    return std::nullopt;
  return match.str(1);
}

}  // namespace snapgraph
