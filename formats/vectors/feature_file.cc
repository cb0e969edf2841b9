#include "formats/vectors/feature_file.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

#include "base/node_key.h"
#include "base/text.h"
#include "formats/io/compression.h"
#include "formats/io/line_reader.h"
#include "formats/tables/column_types.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/key_list.h"
#include "formats/vectors/feature_columns.h"
#include "formats/vectors/feature_triples.h"
#include "formats/vectors/npy_writer.h"
#include "formats/vectors/point_file.h"

namespace snapgraph {
namespace {

class FeatureRow {
 public:
  absl::Status Add(size_t index, double value) {
    if (std::abs(value) > std::numeric_limits<float>::max())
      return InvalidArgument("the value %g does not fit a float32; rescale the features", value);
    if (static_cast<float>(value) == 0) return absl::OkStatus();
    indices_.push_back(static_cast<uint32_t>(index));
    values_.push_back(static_cast<float>(value));
    return absl::OkStatus();
  }

  absl::Status Send(std::string_view key, FeatureSink sink) {
    absl::Status status = sink(key, indices_, values_);
    indices_.clear();
    values_.clear();
    return status;
  }

 private:
  std::vector<uint32_t> indices_;
  std::vector<float> values_;
};

absl::Status ReadNpyFeatures(const std::string& path, const FeatureFileOptions& options,
                             FeatureSink sink) {
  SG_ASSIGN_OR_RETURN(const PointRows matrix, ReadNpyPoints(path));
  const std::string keys_path =
      options.keys.value_or(NpyWriter::KeysPath(path.substr(0, path.rfind(".npy")) + ".npy"));
  std::vector<std::string> keys;
  const absl::Status status = ReadKeyList(keys_path, options.encoding, [&](std::string_view key) {
    return ValidateKey(keys.emplace_back(key));
  });
  if (!status.ok())
    return InvalidArgument("%s; --keys names the file that has each row's node", status.message());
  if (keys.size() != matrix.size()) {
    return InvalidArgument(
        "%s has %d rows, and %s has %d keys; give one key for each row, without a header",
        Printable(path), matrix.size(), Printable(keys_path), keys.size());
  }
  FeatureRow row;
  for (size_t i = 0; i < keys.size(); ++i) {
    for (size_t column = 0; column < matrix.dim(); ++column)
      SG_RETURN_IF_ERROR(row.Add(column, matrix[i][column]));
    SG_RETURN_IF_ERROR(row.Send(keys[i], sink));
  }
  return absl::OkStatus();
}

// Whether the field is digits, a colon and more.
bool LooksLikePair(std::string_view field) {
  const size_t colon = field.find_first_not_of("0123456789");
  return colon > 0 && colon < field.size() && field[colon] == ':';
}

// Where the first pair begins: after a key, so not at the start. The line's size if it has none.
size_t FirstPair(std::string_view line) {
  const size_t key_end = line.starts_with('"') ? line.rfind('"') : 0;
  for (size_t i = key_end + 1; i < line.size(); ++i) {
    if (std::string_view(" \t,;").find(line[i - 1]) != std::string_view::npos &&
        LooksLikePair(line.substr(i)))
      return i;
  }
  return line.size();
}

// A key may start with a comment's mark too, but its row then ends in a number.
bool IsFeatureComment(std::string_view line) {
  if (!line.starts_with('#') && !line.starts_with('%')) return false;
  const bool is_prose = line.size() == 1 || line[1] == ' ' || line[1] == line[0];
  return is_prose || !IsNumber(line.substr(line.find_last_of(" \t,;:") + 1));
}

class FeatureText {
 public:
  FeatureText(const FeatureFileOptions& options, FeatureSink sink)
      : options_(options), sink_(sink) {}

  absl::Status Read(LineReader& lines) {
    SG_ASSIGN_OR_RETURN(const std::vector<std::string_view> preview, lines.Preview());
    SG_RETURN_IF_ERROR(lines.Locate(0, Detect(preview)));
    uint64_t rows = 0;
    while (true) {
      SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, lines.Next());
      if (!line) return rows > 0 ? SendTriples(lines) : lines.ErrorAt(0, kNoRows);
      const std::string_view text = TrimBlanks(*line);
      if (lines.line_number() < layout_.first_line || text.empty() || IsFeatureComment(text))
        continue;
      const absl::StatusOr<bool> is_row = sparse_ ? ParsePairs(text) : ParseColumns(*line);
      SG_RETURN_IF_ERROR(lines.Locate(lines.line_number(), is_row.status()));
      if (!*is_row) continue;
      SG_RETURN_IF_ERROR(lines.Locate(lines.line_number(), ValidateKey(key_)));
      if (!layout_.triples) SG_RETURN_IF_ERROR(row_.Send(key_, sink_));
      ++rows;
    }
  }

 private:
  static constexpr const char* kNoRows =
      "found no features; give each node a line with its key and its numbers";

  absl::Status Detect(std::span<const std::string_view> preview) {
    const std::vector<NumberedLine> lines =
        SampleLines(preview, options_.skip_lines, 100, IsFeatureComment);
    for (const NumberedLine& line : lines) {
      const std::string_view text = TrimBlanks(line.text);
      const size_t pair = FirstPair(text);
      // A key may hold a time of day, but its row of columns then ends in a plain number.
      sparse_ |= pair < text.size() && !IsNumber(text.substr(text.find_last_of(" \t,;") + 1));
    }
    if (lines.empty()) return absl::InvalidArgumentError(kNoRows);
    layout_ = {.first_line = lines[0].number + (options_.has_header.value_or(false) ? 1 : 0),
               .mark = options_.decimal_mark.value_or(DecimalMark::kPoint)};
    sparse_ &= !options_.triples.value_or(false) && !options_.dropped;
    if (sparse_) return absl::OkStatus();
    SG_ASSIGN_OR_RETURN(layout_, FeatureColumns::Detect(lines, options_));
    splitter_ = FieldSplitter(layout_.separator);
    return absl::OkStatus();
  }

  absl::StatusOr<double> ParseValue(std::string_view text) const {
    std::optional<double> value = ParseNumber(text, layout_.mark);
    if (!value) value = ParseTruth(text);
    if (value) return *value;
    return InvalidArgument("%s is not a plain finite number; %s", Quoted(text),
                           IsNumber(text)
                               ? "name the decimal mark with --decimal"
                               : "correct it, leave its column out with --drop-columns, or see "
                                 "--key-column, --header, --skip and --triples");
  }

  absl::Status AddValue(size_t index, std::string_view text) {
    SG_ASSIGN_OR_RETURN(const double value, ParseValue(text));
    return row_.Add(index, value);
  }

  absl::Status AddTriple(std::span<const std::string_view> cells) {
    if (cells.empty() || cells.size() > 2 || cells[0].empty()) {
      return InvalidArgument(
          "the row should have a key, a feature and perhaps a value; fill them in, and leave other "
          "columns out with --drop-columns");
    }
    SG_ASSIGN_OR_RETURN(const double value, cells.size() == 2 ? ParseValue(cells[1]) : 1.0);
    triples_.Add(key_, cells[0], value);
    return absl::OkStatus();
  }

  absl::Status SendTriples(const LineReader& lines) {
    return triples_.ForEachNode([&](std::string_view key, FeatureTriples::Values values) {
      for (const auto& [index, value] : values)
        SG_RETURN_IF_ERROR(lines.Locate(0, row_.Add(index, value)));
      return row_.Send(key, sink_);
    });
  }

  absl::StatusOr<bool> ParsePairs(std::string_view line) {
    line = line.substr(0, line.find(" #", FirstPair(line)));
    const size_t first = FirstPair(line);
    const std::string_view key =
        line.substr(0, line.substr(0, first).find_last_not_of(" \t,;") + 1);
    if (key.empty() && first == line.size()) return false;
    key_ = key;
    if (key.starts_with('"') && splitter_.Split(key) == FieldSplitter::Outcome::kOk &&
        splitter_.fields().size() == 1)
      key_ = splitter_.fields()[0];
    const std::string_view between = layout_.mark == DecimalMark::kComma ? " \t;" : " \t,;";
    for (size_t begin = first; begin < line.size();) {
      const size_t end = std::min(line.find_first_of(between, begin), line.size());
      const std::string_view pair = line.substr(begin, end - begin);
      uint32_t index = 0;
      if (!LooksLikePair(pair) ||
          std::from_chars(pair.begin(), pair.end(), index).ec != std::errc()) {
        return InvalidArgument(
            "%s is not a pair such as 7:0.5, with an index below 2^32; correct it, or name a "
            "decimal comma with --decimal",
            Quoted(pair));
      }
      SG_RETURN_IF_ERROR(AddValue(index, pair.substr(pair.find(':') + 1)));
      begin = line.find_first_not_of(between, end);
    }
    return true;
  }

  absl::StatusOr<bool> ParseColumns(std::string_view line) {
    if (splitter_.Split(line) != FieldSplitter::Outcome::kOk)
      return InvalidArgument("a quote is misplaced or never closed");
    const std::vector<std::string_view>& fields = splitter_.fields();
    if (IsFiller(fields) || std::ranges::equal(fields, layout_.header)) return false;
    if (width_ == 0) {
      width_ = std::max({fields.size(), layout_.header.size(), layout_.key + 1, size_t{2}});
      if (!layout_.dropped.empty() &&
          std::ranges::max(layout_.dropped) >= std::max(width_, splitter_.width()))
        return InvalidArgument("the row has %d columns; --drop-columns names a later one", width_);
    }
    // The splitter leaves out empty cells at the row's end, which a dropped column may have.
    bool fits = fields.size() > layout_.key;
    for (size_t column = std::min(fields.size(), width_); column < std::max(fields.size(), width_);
         ++column)
      fits &= !layout_.IsFeature(column);
    if (!fits) {
      return InvalidArgument(
          "the row has %d fields, where %d are expected; fill in what is missing, or choose the "
          "separator with --separator",
          fields.size(), width_);
    }
    key_ = fields[layout_.key];
    if (key_.empty())
      return InvalidArgument("the key's cell is empty; fill it in, or see --key-column");
    cells_.clear();
    for (size_t column = 0; column < fields.size(); ++column) {
      if (layout_.IsFeature(column)) cells_.push_back(fields[column]);
    }
    if (layout_.triples) {
      if (layout_.value_first) std::ranges::reverse(cells_);
      SG_RETURN_IF_ERROR(AddTriple(cells_));
      return true;
    }
    for (size_t i = 0; i < cells_.size(); ++i) SG_RETURN_IF_ERROR(AddValue(i, cells_[i]));
    return true;
  }

  const FeatureFileOptions& options_;
  const FeatureSink sink_;
  bool sparse_ = false;
  FeatureColumns layout_;
  FieldSplitter splitter_{","};

  size_t width_ = 0;
  std::string key_;
  std::vector<std::string_view> cells_;  // The row's, without the key and the dropped ones.
  FeatureRow row_;
  FeatureTriples triples_;
};

}  // namespace

absl::Status ReadFeatures(const std::string& path, const FeatureFileOptions& options,
                          FeatureSink sink) {
  if (InnerExtension(path) == ".npy") {
    if (!options.dropped && !options.triples) return ReadNpyFeatures(path, options, sink);
    return InvalidArgument("--drop-columns and --triples are for text; leave them out");
  }
  if (options.keys)
    return InvalidArgument("--keys is for a .npy file; a line of text begins with its key");
  if (options.separator == "") return InvalidArgument("--separator is empty; try comma or tab");
  SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path, options.encoding));
  lines.AllowLongLines();
  return FeatureText(options, sink).Read(lines);
}

}  // namespace snapgraph
