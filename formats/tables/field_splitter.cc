#include "formats/tables/field_splitter.h"

#include <csv.h>

#include <algorithm>

#include "base/status.h"

namespace snapgraph {
namespace {

bool IsBlank(char c) { return c == ' ' || c == '\t'; }

}  // namespace

std::string_view TrimBlanks(std::string_view text) {
  while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsBlank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view TakeWord(std::string_view& text) {
  const auto* first = std::ranges::find_if_not(text, IsBlank);
  const auto* end = std::find_if(first, text.end(), IsBlank);
  text = {end, text.end()};
  return {first, end};
}

FieldSplitter::Outcome FieldSplitter::Split(std::string_view row) {
  SplitLiterally(row);
  const auto is_quoted = [](std::string_view field) { return field.starts_with('"'); };
  if (separator_.size() == 1 && std::ranges::any_of(fields_, is_quoted)) {
    const Outcome outcome = SplitQuoted(row);
    if (outcome != Outcome::kOk && separator_ != "\t") return outcome;
  }
  width_ = fields_.size();
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
  return Outcome::kOk;
}

absl::StatusOr<FieldSplitter::Outcome> FieldSplitter::SplitJoined(std::string_view first_line,
                                                                  LineReader& lines,
                                                                  std::string& joined) {
  // The row ends with the line that brings its count of quotes back to even.
  joined = first_line;
  for (bool open = true; open && joined.size() <= kMaxLineBytes;) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> next, lines.Next());
    if (!next) break;
    joined.append("\n").append(*next);
    open = std::ranges::count(*next, '"') % 2 == 0;
  }
  return Split(joined);
}

void FieldSplitter::SplitLiterally(std::string_view row) {
  fields_.clear();
  const bool is_one_byte = separator_.size() == 1;  // Text is searched by a slower routine.
  if (is_one_byte && separator_[0] == kBlanks[0]) {
    for (std::string_view word; !(word = TakeWord(row)).empty();) fields_.push_back(word);
    return;
  }
  while (true) {
    const size_t end = is_one_byte ? row.find(separator_[0]) : row.find(separator_);
    const std::string_view field = TrimBlanks(row.substr(0, end));
    fields_.emplace_back(field.data(), field.size());
    if (end == std::string_view::npos) return;
    row.remove_prefix(end + separator_.size());
  }
}

// Leaves the fields as they are unless it succeeds.
FieldSplitter::Outcome FieldSplitter::SplitQuoted(std::string_view row) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(&parser, separator_[0]);
  csv_set_blk_size(&parser, row.size() + 1);
  unquoted_.clear();
  const auto keep = [](void* data, size_t size, void* fields) {
    static_cast<std::vector<std::string>*>(fields)->emplace_back(static_cast<char*>(data), size);
  };
  Outcome outcome = Outcome::kOk;
  if (csv_parse(&parser, row.data(), row.size(), keep, nullptr, &unquoted_) != row.size()) {
    outcome = Outcome::kQuoteMisplaced;
  } else if (csv_fini(&parser, keep, nullptr, &unquoted_) != 0) {
    outcome = Outcome::kQuoteOpen;
  }
  csv_free(&parser);
  if (outcome != Outcome::kOk) return outcome;
  if (separator_ == kBlanks) std::erase(unquoted_, "");
  fields_.assign(unquoted_.begin(), unquoted_.end());
  return outcome;
}

}  // namespace snapgraph
