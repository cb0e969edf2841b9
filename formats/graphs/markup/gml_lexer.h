#ifndef SNAPGRAPH_FORMATS_GRAPHS_MARKUP_GML_LEXER_H_
#define SNAPGRAPH_FORMATS_GRAPHS_MARKUP_GML_LEXER_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "base/status.h"
#include "formats/io/line_reader.h"

namespace snapgraph {

// Replaces entities such as &quot; and &#34;. What is no entity stays as it is, as in "AT&T".
std::string ResolveEntities(std::string_view text);

// Cuts GML into tokens of up to 1 MiB, however it is laid out in lines.
class GmlLexer {
 public:
  enum class Token { kWord, kString, kOpen, kClose, kEnd };

  explicit GmlLexer(LineReader& input) : input_(input) {}

  // An error names the file and the line.
  absl::StatusOr<Token> Next();

  // The last word, or the last string without its quotes and with its entities resolved.
  const std::string& text() const { return text_; }

  uint64_t line() const { return line_; }

 private:
  static constexpr int kEndOfText = -1;

  int Peek();
  void Skip();
  absl::Status ReadWhile(bool (*belongs)(int));
  absl::StatusOr<Token> Scan();

  LineReader& input_;
  std::string_view piece_;
  absl::Status status_;
  std::string text_;
  uint64_t line_ = 1;
  bool started_ = false;
  char previous_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_MARKUP_GML_LEXER_H_
