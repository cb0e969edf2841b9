#include "formats/graphs/matrices/matrix_table.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <string>
#include <vector>

#include "base/text.h"
#include "formats/graphs/format_detection.h"
#include "formats/graphs/graph_feed.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/table_sample.h"

namespace snapgraph {
namespace {

// The first rows of what may be a matrix.
struct MatrixSample {
  static absl::StatusOr<MatrixSample> Take(std::span<const std::string_view> lines,
                                           const EdgeListOptions& options) {
    constexpr size_t kRows = 20;
    std::vector<NumberedLine> first;
    for (const std::string_view line : lines | std::views::take(kRows)) {
      if (!IsSeparatorHint(line)) first.push_back({first.size(), line});
    }
    MatrixSample sample;
    SG_ASSIGN_OR_RETURN(sample.separator,
                        options.separator ? *options.separator : DetectSeparator(first));
    sample.rows = SplitRows(first, sample.separator);
    if (sample.rows.empty()) return InvalidArgument("found no rows");
    sample.height = lines.size() - std::min(lines.size(), kRows) + sample.rows.size();
    return sample;
  }

  // The first row without its corner cell. R writes no corner, and an empty one before a tab has
  // been trimmed off.
  std::span<const std::string> Labels() const {
    const std::vector<std::string>& top = rows[0].fields;
    const auto is_wider = [&](const SampleRow& row) { return row.fields.size() > top.size(); };
    const bool no_corner = !top[0].empty() && std::ranges::any_of(rows, is_wider);
    return std::span(top).subspan(no_corner ? 0 : 1);
  }

  // Whether each later row starts with the label of the column in its place. A few rows may do so
  // by chance, so those must also be numbers.
  bool RepeatsLabels() const {
    const std::span<const std::string> labels = Labels();
    const auto is_value = [](const std::string& cell) { return cell.empty() || IsNumber(cell); };
    for (size_t i = 1; i < rows.size(); ++i) {
      const std::vector<std::string>& row = rows[i].fields;
      if (i > labels.size() || row[0] != labels[i - 1] ||
          (rows.size() <= 4 && !std::all_of(row.begin() + 1, row.end(), is_value)))
        return false;
    }
    const bool has_corner = labels.size() < rows[0].fields.size();
    return rows.size() > 2 && !(has_corner && IsNumber(rows[0].fields[0]));
  }

  // Whether all cells are numbers, and either the diagonal is 0 or none is above 1.
  bool LooksBare() const {
    bool hollow = true;
    bool small = true;
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::vector<std::string>& row = rows[i].fields;
      if (row.size() != rows[0].fields.size() || i >= row.size() ||
          !std::ranges::all_of(row, IsNumber))
        return false;
      const auto value = [](const std::string& cell) {
        return ParseNumber(cell, DecimalMark::kPoint).value_or(0);
      };
      hollow &= value(row[i]) == 0;
      small &= std::ranges::all_of(row, [&](const auto& cell) { return value(cell) <= 1; });
    }
    return hollow || small;
  }

  std::string separator;
  std::vector<SampleRow> rows;
  size_t height = 0;  // The rows seen, of which `rows` are the first.
};

class MatrixTable {
 public:
  MatrixTable(GraphFeed& feed, const MatrixSample& sample)
      : feed_(feed), splitter_(sample.separator), separator_(sample.separator) {
    const std::vector<std::string>& top = sample.rows[0].fields;
    labelled_ = feed.options().has_header.value_or(!std::ranges::all_of(top, IsNumber) ||
                                                   sample.Labels().size() == top.size() ||
                                                   sample.RepeatsLabels());
    if (labelled_) columns_.assign(sample.Labels().begin(), sample.Labels().end());
    for (size_t i = 1; !labelled_ && i <= top.size(); ++i) columns_.push_back(std::to_string(i));
    columns_without_row_.insert(columns_.begin(), columns_.end());
    header_due_ = labelled_;
    std::vector<std::string_view> cells;
    for (const SampleRow& row : sample.rows)
      cells.insert(cells.end(), row.fields.begin(), row.fields.end());
    mark_ = feed.options().decimal_mark.value_or(GuessDecimalMark(cells));
  }

  absl::Status ReadLine(std::string_view line) {
    if (IsSeparatorHint(line)) return absl::OkStatus();
    const bool split = splitter_.Split(line) == FieldSplitter::Outcome::kOk;
    std::span<const std::string_view> cells = splitter_.fields();
    // A label may start with a comment's mark, and a full row of values then follows.
    const bool is_row = split && labelled_ && !feed_.options().comment_marks &&
                        cells.size() == columns_.size() + 1 && IsNumber(cells.back());
    if (HasCommentMark(line, feed_.options()) && !is_row) return absl::OkStatus();
    if (!split) return InvalidArgument("a quote is misplaced or never closed; quote the whole key");
    if (IsFiller(cells)) return absl::OkStatus();
    if (std::exchange(header_due_, false)) return AddColumns();
    ++rows_;
    const std::string label = labelled_ ? std::string(cells[0]) : std::to_string(rows_);
    const size_t first = labelled_ ? 1 : 0;
    if (splitter_.width() < first + columns_.size() || cells.size() > first + columns_.size()) {
      return InvalidArgument("each row of the matrix needs %d values; correct this one",
                             columns_.size());
    }
    if (const auto found = columns_without_row_.find(label); found != columns_without_row_.end())
      columns_without_row_.erase(found);
    const std::string_view source = feed_.KeyOnSide(0, label);
    SG_RETURN_IF_ERROR(feed_.Node(source));
    for (size_t i = first; i < cells.size(); ++i) {
      if (cells[i].empty() || ParseNumber(cells[i], mark_) == 0.0) continue;
      SG_ASSIGN_OR_RETURN(const float weight, feed_.options().unweighted&& IsNumber(cells[i])
                                                  ? 1.0F
                                                  : ParseWeight(cells[i], mark_));
      SG_RETURN_IF_ERROR(feed_.Edge(source, feed_.KeyOnSide(1, columns_[i - first]), weight,
                                    EdgeDirection::kUnstated));
    }
    return absl::OkStatus();
  }

  absl::Status Finish() {
    if (rows_ == 0) return InvalidArgument("found labels and no rows; see --no-header");
    if (!feed_.options().kinds && (rows_ != columns_.size() || !columns_without_row_.empty())) {
      return InvalidArgument(
          "the matrix's %d rows and %d columns are not the same nodes; if the file is whole, name "
          "the two sets, as in --kinds user,item, or say that they share their ids with --kinds "
          "none",
          rows_, columns_.size());
    }
    feed_.report().layout = absl::StrFormat("%d by %d, %s-separated; keys %s", rows_,
                                            columns_.size(), Printable(SeparatorName(separator_)),
                                            labelled_ ? "from the labels" : "count from 1");
    return labelled_ ? absl::OkStatus() : AddColumns();
  }

 private:
  absl::Status AddColumns() {
    if (labelled_ && columns_without_row_.size() < columns_.size())
      return InvalidArgument("two columns have the same label, and would merge; rename one");
    for (const std::string& label : columns_)
      SG_RETURN_IF_ERROR(feed_.Node(feed_.KeyOnSide(1, label)));
    return absl::OkStatus();
  }

  GraphFeed& feed_;
  FieldSplitter splitter_;
  const std::string separator_;
  DecimalMark mark_ = DecimalMark::kPoint;
  bool labelled_ = false;
  bool header_due_ = false;
  std::vector<std::string> columns_;
  std::set<std::string, std::less<>> columns_without_row_;  // Their labels.
  uint64_t rows_ = 0;
};

}  // namespace

MatrixFit FitMatrix(std::span<const std::string_view> lines, bool whole,
                    const EdgeListOptions& options) {
  const absl::StatusOr<MatrixSample> sample = MatrixSample::Take(lines, options);
  if (!sample.ok()) return MatrixFit::kNone;
  const auto fits = [&](size_t height) {
    return whole ? sample->height == height : sample->height <= height;
  };
  const std::span<const std::string> labels = sample->Labels();
  if (options.has_header != false && fits(labels.size() + 1) && sample->RepeatsLabels()) {
    // Two or three numbered columns beside an index are also how pandas writes a list of edges.
    return labels.size() > 3 || !IsNumber(labels[0]) ? MatrixFit::kSure : MatrixFit::kPossible;
  }
  const size_t width = sample->rows[0].fields.size();
  return width > 2 && fits(width) && sample->LooksBare() ? MatrixFit::kPossible : MatrixFit::kNone;
}

absl::Status ParseMatrixTable(GraphFeed& feed) {
  feed.text().AllowLongLines();
  SG_ASSIGN_OR_RETURN(const std::string_view head, feed.text().Head());
  const absl::StatusOr<MatrixSample> sample =
      MatrixSample::Take(ContentLines(head, feed.options()), feed.options());
  SG_RETURN_IF_ERROR(feed.text().Locate(0, sample.status()));
  return ParseByLines<MatrixTable>(feed, *sample);
}

}  // namespace snapgraph
