// NIST's Matrix Market exchange format, sparse or dense.

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "formats/graphs/graph_feed.h"
#include "formats/graphs/numbered_nodes.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {
namespace {

class MatrixMarket {
 public:
  explicit MatrixMarket(GraphFeed& feed) : feed_(feed) {}

  absl::Status ReadLine(std::string_view line) {
    line = TrimBlanks(line);
    if (line.empty()) return absl::OkStatus();
    if (symmetry_.empty()) return ReadBanner(line);
    if (line.starts_with('%')) return absl::OkStatus();
    if (rows_ == 0) return ReadSize(line);
    if (++found_ > entries_) {
      return InvalidArgument("the file declares %d entries, and has more; correct its size line",
                             entries_);
    }
    return ReadEntry(line);
  }

  absl::Status Finish() {
    if (rows_ == 0) return InvalidArgument("found no size line; fetch the file again");
    if (found_ < entries_) {
      return InvalidArgument("the file declares %d entries, and ends after %d; fetch it again",
                             entries_, found_);
    }
    for (uint64_t row = 1; row <= rows_; ++row)
      SG_RETURN_IF_ERROR(feed_.Node(feed_.KeyOnSide(0, std::to_string(row))));
    for (uint64_t column = two_sided() ? 1 : rows_ + 1; column <= columns_; ++column)
      SG_RETURN_IF_ERROR(feed_.Node(feed_.KeyOnSide(1, std::to_string(column))));
    feed_.report().layout =
        absl::StrFormat("%d by %d, %s, %s; %s", rows_, columns_, field_, symmetry_,
                        values() == 0 || feed_.options().unweighted ? "no weights" : "weighted");
    if (!mirrored() && !two_sided() && !feed_.options().directed) {
      feed_.report().notes.emplace_back(
          "entries (i, j) and (j, i) were read as one edge; --directed keeps them apart");
    }
    return absl::OkStatus();
  }

 private:
  size_t values() const { return field_ == "pattern" ? 0 : field_ == "complex" ? 2 : 1; }
  bool mirrored() const { return symmetry_ != "general"; }
  bool two_sided() const { return !feed_.traits().kinds.empty(); }

  // A dense matrix is listed by columns, and if mirrored only from or below the diagonal.
  uint64_t FirstRowOf(uint64_t column) const {
    return !mirrored() ? 1 : symmetry_ == "skew-symmetric" ? column + 1 : column;
  }

  absl::Status ReadBanner(std::string_view line) {
    const std::vector<std::string> words = absl::StrSplit(
        absl::AsciiStrToLower(std::string(line)), absl::ByAnyChar("% \t"), absl::SkipEmpty());
    const auto is = [&](size_t i, std::initializer_list<std::string_view> choices) {
      return i < words.size() && std::ranges::count(choices, words[i]) > 0;
    };
    if (!is(0, {"matrixmarket"}) || !is(1, {"matrix"}) || !is(2, {"coordinate", "array"}) ||
        !is(3, {"real", "double", "integer", "unsigned-integer", "complex", "pattern"}) ||
        !is(4, {"general", "symmetric", "skew-symmetric", "hermitian"}) ||
        (words[2] == "array" && words[3] == "pattern")) {
      return InvalidArgument(
          "%s is not a banner such as '%%%%MatrixMarket matrix coordinate real general'; add one, "
          "or read bare pairs with --format edges and pass over any size line with --skip N",
          Quoted(line));
    }
    dense_ = words[2] == "array";
    field_ = words[3];
    symmetry_ = words[4];
    feed_.traits().sums_repeats = !dense_ && values() > 0 && !feed_.options().unweighted;
    if (feed_.options().unweighted || (field_ != "complex" && symmetry_ != "skew-symmetric"))
      return absl::OkStatus();
    return InvalidArgument(
        "the values of a %s %s matrix are no weights; read its pattern with --unweighted", field_,
        symmetry_);
  }

  absl::Status ReadSize(std::string_view line) {
    constexpr uint64_t kMaxDenseSide = 1'000'000'000;
    std::string_view rest = line;
    const uint64_t rows = ParseCount(TakeWord(rest)).value_or(0);
    columns_ = ParseCount(TakeWord(rest)).value_or(0);
    const std::optional<uint64_t> entries = dense_ ? 0 : ParseCount(TakeWord(rest));
    if (rows == 0 || columns_ == 0 || !entries || !rest.empty() ||
        (dense_ && std::max(rows, columns_) > kMaxDenseSide)) {
      return InvalidArgument("%s is not a size line; it should give the rows, the columns%s",
                             Quoted(line), dense_ ? " and no more" : " and the entries");
    }
    rows_ = rows;
    if (rows_ != columns_) {
      if (mirrored()) return InvalidArgument("a %s matrix must be square; correct it", symmetry_);
      feed_.SuggestKinds("row", "column");
    }
    row_ = FirstRowOf(1);
    const uint64_t first_column = rows_ + 1 - row_;
    entries_ = !dense_      ? *entries
               : mirrored() ? first_column * (first_column + 1) / 2
                            : rows_ * columns_;
    return CheckDeclaredNodes(two_sided() ? rows_ + columns_ : std::max(rows_, columns_),
                              2 * entries_);
  }

  absl::Status ReadEntry(std::string_view line) {
    uint64_t row = row_;
    uint64_t column = column_;
    if (!dense_) {
      SG_ASSIGN_OR_RETURN(row, ParseNodeNumber(TakeWord(line), rows_));
      SG_ASSIGN_OR_RETURN(column, ParseNodeNumber(TakeWord(line), columns_));
    } else if (++row_ > rows_) {
      row_ = FirstRowOf(++column_);
    }
    const std::string_view value = TakeWord(line);
    const std::string_view second = TakeWord(line);
    const size_t count = size_t{!value.empty()} + size_t{!second.empty()} + size_t{!line.empty()};
    if (count != values() && (dense_ || !feed_.options().unweighted)) {
      return InvalidArgument(
          "the values here do not fit a %s matrix; correct the line or the banner, or pass "
          "--unweighted",
          field_);
    }
    const auto is_zero = [](std::string_view text) {
      return text.empty() || ParseNumber(text, DecimalMark::kPoint) == 0.0;
    };
    if (dense_ && is_zero(value) && is_zero(second)) return absl::OkStatus();
    SG_ASSIGN_OR_RETURN(const float weight, values() == 0 ? 1.0F : feed_.Weight(value));
    const auto add = [&](uint64_t from, uint64_t to, EdgeDirection direction) {
      return feed_.CheckedEdge(feed_.KeyOnSide(0, std::to_string(from)),
                               feed_.KeyOnSide(1, std::to_string(to)), {weight}, direction);
    };
    if (!mirrored()) return add(row, column, EdgeDirection::kUnstated);
    if (!two_sided()) return add(row, column, EdgeDirection::kUndirected);
    SG_RETURN_IF_ERROR(add(row, column, EdgeDirection::kUnstated));
    return row == column ? absl::OkStatus() : add(column, row, EdgeDirection::kUnstated);
  }

  GraphFeed& feed_;
  bool dense_ = false;
  std::string field_;
  std::string symmetry_;
  uint64_t rows_ = 0;
  uint64_t columns_ = 0;
  uint64_t entries_ = 0;
  uint64_t found_ = 0;
  uint64_t row_ = 1;  // Where a dense matrix's next value goes.
  uint64_t column_ = 1;
};

}  // namespace

absl::Status ParseMatrixMarket(GraphFeed& feed) { return ParseByLines<MatrixMarket>(feed); }

}  // namespace snapgraph
