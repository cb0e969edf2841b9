#ifndef SNAPGRAPH_FORMATS_IO_XML_READER_H_
#define SNAPGRAPH_FORMATS_IO_XML_READER_H_

#include <optional>
#include <string>
#include <string_view>

#include "base/status.h"
#include "formats/io/line_reader.h"

namespace snapgraph {

class XmlAttributes {
 public:
  explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}

  // Empty if the element has no such attribute.
  std::string_view operator[](std::string_view name) const;

 private:
  const char** pairs_;
};

// Takes a document's parts in order. Names come without their namespace's prefix.
class XmlVisitor {
 public:
  virtual ~XmlVisitor() = default;
  virtual absl::Status Open(std::string_view name, const XmlAttributes& attributes) = 0;
  virtual void Text(std::string_view piece) = 0;
  virtual absl::Status Close() = 0;
};

// Streams a document through Expat. It refuses entity declarations, so nothing is expanded or
// fetched, and any tag or comment of over 1 MiB. An error names the file and the line.
absl::Status ReadXml(LineReader& input, XmlVisitor& visitor);

// The encoding that an XML declaration at the start of `bytes` names, unless it is one of
// Unicode's, which a byte-order mark tells more reliably.
std::optional<std::string> DeclaredEncoding(std::string_view bytes);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_IO_XML_READER_H_
