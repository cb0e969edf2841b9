#include "formats/attributes/attribute_rows.h"

#include <algorithm>

#include "base/status.h"
#include "base/text.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/table_sample.h"

namespace snapgraph {
namespace {

// The first that parts the line. A header is the one line that is sure to have no list or prose.
std::string SeparatorOfHeader(std::string_view line) {
  for (const char* separator : {"\t", "::", ";", ",", "|"}) {
    FieldSplitter splitter(separator);
    if (splitter.Split(line) == FieldSplitter::Outcome::kOk && splitter.fields().size() > 1)
      return separator;
  }
  return std::string(kBlanks);
}

class DelimitedRows {
 public:
  DelimitedRows(LineReader& lines, const AttributeLayout& layout, std::string_view first_line)
      : lines_(lines),
        splitter_(layout.separator.value_or(SeparatorOfHeader(first_line))),
        names_(layout.names) {}

  std::string_view separator() const { return splitter_.separator(); }

  // Leaves `cells` empty for a header or a row without values.
  absl::Status Split(std::string_view line, NamedCells& cells) {
    FieldSplitter::Outcome outcome = splitter_.Split(line);
    if (outcome == FieldSplitter::Outcome::kQuoteOpen) {
      SG_ASSIGN_OR_RETURN(outcome, splitter_.SplitJoined(line, lines_, joined_));
    }
    if (outcome != FieldSplitter::Outcome::kOk)
      return absl::InvalidArgumentError(FieldSplitter::kBadQuote);
    const std::vector<std::string_view>& fields = splitter_.fields();
    if (IsFiller(fields) || std::ranges::equal(fields, names_))
      return absl::OkStatus();  // Joined files repeat it.
    if (names_.empty()) return TakeHeader(fields);
    if (fields.size() > names_.size() || splitter_.width() < names_.size()) {
      return InvalidArgument(
          "the row has %d fields, and the header %d; put a field that holds the separator in "
          "quotes, or pass over a title with --skip N",
          splitter_.width(), names_.size());
    }
    for (size_t i = 0; i < names_.size(); ++i)
      cells.emplace_back(names_[i], AttributeCell::FromText(i < fields.size() ? fields[i] : ""));
    return absl::OkStatus();
  }

 private:
  absl::Status TakeHeader(std::span<const std::string_view> fields) {
    if (fields.size() < 2)
      return InvalidArgument(
          "a header must name a column of keys and another; pass over a title with --skip N, or "
          "give --separator");
    if (std::ranges::any_of(fields, IsNumber) || fields[0].find(':') != std::string_view::npos) {
      return InvalidArgument(
          "this looks like a row of values; put a header above it, or name the columns with "
          "--names");
    }
    names_.assign(fields.begin(), fields.end());
    return absl::OkStatus();
  }

  LineReader& lines_;
  FieldSplitter splitter_;
  std::vector<std::string> names_;
  std::string joined_;
};

}  // namespace

absl::Status ReadAttributeRows(
    LineReader& lines, const AttributeLayout& layout,
    absl::FunctionRef<absl::Status(const NamedCells&, std::string_view)> visit) {
  bool is_json = false;
  std::optional<DelimitedRows> delimited;
  NamedCells cells;
  const auto read = [&](std::string_view line) -> absl::Status {
    const std::string_view text = TrimBlanks(line);
    if (text.empty()) return absl::OkStatus();
    if (!is_json && !delimited) {
      if (text.starts_with("# ") || IsSeparatorHint(text)) return absl::OkStatus();
      is_json = text.starts_with('{') || text == "[" || text.starts_with("[{");
      if (!is_json) delimited.emplace(lines, layout, line);
    }
    cells.clear();
    if (is_json) {
      SG_ASSIGN_OR_RETURN(cells, ParseJsonCells(text));
    } else {
      SG_RETURN_IF_ERROR(delimited->Split(line, cells));
    }
    return cells.empty() ? absl::OkStatus() : visit(cells, is_json ? "" : delimited->separator());
  };
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, lines.Next());
    if (!line) return absl::OkStatus();
    const uint64_t number = lines.line_number();
    if (number <= layout.skip_lines) continue;
    const absl::Status status = read(*line);
    SG_RETURN_IF_ERROR(absl::IsInvalidArgument(status) ? lines.Locate(number, status) : status);
  }
}

}  // namespace snapgraph
