#ifndef SNAPGRAPH_FORMATS_TABLES_FIELD_SPLITTER_H_
#define SNAPGRAPH_FORMATS_TABLES_FIELD_SPLITTER_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/io/line_reader.h"

namespace snapgraph {

// The separator that stands for any run of spaces and tabs.
inline constexpr std::string_view kBlanks = " ";

std::string_view TrimBlanks(std::string_view text);

// Takes the next blank-separated word off `text`; empty if there is none.
std::string_view TakeWord(std::string_view& text);

// Cuts rows of delimited text into fields. Blanks around a field are dropped, and so are empty
// fields at a row's end. A field that starts with a double quote is quoted as in CSV; any other
// quote is text. Tab-separated text has no standard quoting, so there a quote that does not close
// properly is text too.
class FieldSplitter {
 public:
  static constexpr const char* kBadQuote =
      "a quote is misplaced or never closed; put the whole field in quotes, and double each quote "
      "inside it";

  enum class Outcome { kOk, kQuoteOpen, kQuoteMisplaced };

  explicit FieldSplitter(std::string separator) : separator_(std::move(separator)) {}

  const std::string& separator() const { return separator_; }

  // On kQuoteOpen the row goes on in the next line: join the two, and split again.
  Outcome Split(std::string_view row);

  // Does that for a row whose first line gave kQuoteOpen, and keeps its text in `joined`.
  absl::StatusOr<Outcome> SplitJoined(std::string_view first_line, LineReader& lines,
                                      std::string& joined);

  // After kOk; valid while the row is, until the next Split().
  const std::vector<std::string_view>& fields() const { return fields_; }

  // After kOk: the number of fields, with the empty ones at the row's end.
  size_t width() const { return width_; }

 private:
  void SplitLiterally(std::string_view row);
  Outcome SplitQuoted(std::string_view row);

  std::string separator_;
  std::vector<std::string_view> fields_;
  std::vector<std::string> unquoted_;
  size_t width_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_TABLES_FIELD_SPLITTER_H_
