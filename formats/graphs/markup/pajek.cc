// Networks in the format of V. Batagelj and A. Mrvar's Pajek.

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "formats/graphs/graph_feed.h"
#include "formats/graphs/markup/gml_lexer.h"
#include "formats/graphs/markup/node_labels.h"
#include "formats/graphs/numbered_nodes.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {
namespace {

bool IsShape(std::string_view word) {
  static constexpr auto kShapes = std::to_array<std::string_view>(
      {"ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman"});
  return std::ranges::count(kShapes, word) > 0;
}

// A label is one word, or stands in quotes, which it may also hold.
absl::StatusOr<std::string_view> TakeLabel(std::string_view line) {
  line = TrimBlanks(line);
  if (!line.starts_with('"')) {
    const std::string_view label = TakeWord(line);
    const std::string_view next = TakeWord(line);
    // Coordinates, a shape, or pairs that say how to draw it may follow.
    if (next.empty() || next[0] == '[' || IsNumber(next) ||
        (absl::ascii_islower(next[0]) && (!line.empty() || IsShape(next))))
      return label;
    return InvalidArgument("the label may be %s or longer; put it in quotes", Quoted(label));
  }
  // A quote after a backslash closes the label only if no other does, as in "C:\".
  size_t close = 0;
  for (size_t end = 1; (end = line.find('"', end)) != std::string_view::npos; ++end) {
    if (end + 1 < line.size() && line[end + 1] != ' ' && line[end + 1] != '\t') continue;
    close = end;
    if (line[end - 1] != '\\') break;
  }
  if (close > 0) return line.substr(1, close - 1);
  return InvalidArgument("the label's quote is never closed; close it");
}

// NetworkX escapes a quote with a backslash, and igraph with an entity.
std::string UnescapeLabel(std::string_view label) {
  return ResolveEntities(absl::StrReplaceAll(std::string(label), {{"\\\"", "\""}}));
}

// A line's weight may be left out before the words that say how to draw it, or its times.
bool IsDrawingWord(std::string_view word) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"w",  "c",  "p",   "s",    "a",  "ap", "l",  "lp", "lr", "lphi",
       "lc", "la", "fos", "font", "h1", "h2", "a1", "a2", "k1", "k2"});
  return word.starts_with('[') ||
         std::ranges::count(kWords, absl::AsciiStrToLower(std::string(word))) > 0;
}

class Pajek {
 public:
  explicit Pajek(GraphFeed& feed) : feed_(feed), by_id_(feed.options().keys_from == "id") {}

  absl::Status ReadLine(std::string_view line) {
    line = TrimBlanks(line);
    if (line.empty() || line.starts_with('%')) return absl::OkStatus();
    if (line.starts_with('*')) return BeginSection(line.substr(1));
    switch (section_) {
      case Section::kNone:  // A title.
      case Section::kOther:
        return absl::OkStatus();
      case Section::kVertices:
        return ReadVertex(line);
      case Section::kMatrix:
        return ReadMatrixRow(line);
      default:
        return ReadEdges(line);
    }
  }

  absl::Status Finish() {
    if (nodes_ == 0) return InvalidArgument("found no *Vertices");
    if (!any_edges_) return InvalidArgument("found no *Edges or *Arcs; fetch the file again");
    SG_RETURN_IF_ERROR(EndSection());
    SG_RETURN_IF_ERROR(CheckDeclaredNodes(nodes_, listed_ + 2 * feed_.edges()));
    for (uint64_t number = 1; number <= nodes_; ++number) {
      // This also finds a label that is the number of a node without one.
      if (labels_.size() > 0 && !labels_.Find(std::to_string(number)))
        SG_RETURN_IF_ERROR(labels_.Declare(std::to_string(number), Key(number)));
      SG_RETURN_IF_ERROR(feed_.Node(Key(number)));
    }
    feed_.report().layout =
        absl::StrFormat("keys from the %s; %s", labels_.size() > 0 ? "labels" : "numbers",
                        any_weight_ && !feed_.options().unweighted ? "weighted" : "no weights");
    return absl::OkStatus();
  }

 private:
  enum class Section { kNone, kOther, kVertices, kPairs, kLists, kMatrix };

  std::string Prefixed(uint64_t number, std::string_view text) {
    return std::string(first_mode_ == 0 ? text
                                        : feed_.KeyOnSide(number > first_mode_ ? 1 : 0, text));
  }

  std::string Key(uint64_t number) {
    const std::string id = std::to_string(number);
    const std::optional<std::string_view> label = labels_.Find(id);
    return label ? std::string(*label) : Prefixed(number, id);
  }

  uint64_t matrix_rows() const { return first_mode_ > 0 ? first_mode_ : nodes_; }

  absl::Status EndSection() const {
    if (section_ != Section::kMatrix || row_ == matrix_rows()) return absl::OkStatus();
    return InvalidArgument("the matrix has %d rows, and should have %d", row_, matrix_rows());
  }

  absl::Status BeginSection(std::string_view line) {
    static const std::map<std::string, std::pair<Section, EdgeDirection>> edge_sections = {
        {"arcs", {Section::kPairs, EdgeDirection::kDirected}},
        {"edges", {Section::kPairs, EdgeDirection::kUndirected}},
        {"arcslist", {Section::kLists, EdgeDirection::kDirected}},
        {"edgeslist", {Section::kLists, EdgeDirection::kUndirected}},
        {"matrix", {Section::kMatrix, EdgeDirection::kDirected}}};
    static constexpr auto kOthers = std::to_array<std::string_view>(
        {"partition", "vector", "permutation", "cluster", "hierarchy", "description"});
    SG_RETURN_IF_ERROR(EndSection());
    const std::string name = absl::AsciiStrToLower(std::string(TakeWord(line)));
    if (name == "vertices" && nodes_ == 0) return BeginVertices(line);
    if (name == "network" && nodes_ == 0) return absl::OkStatus();
    // A project's partitions and vectors each have a *Vertices of their own.
    if (std::ranges::count(kOthers, name) > 0 ||
        (name == "vertices" && section_ == Section::kOther)) {
      section_ = Section::kOther;
      return absl::OkStatus();
    }
    if (name == "network" || name == "vertices")
      return InvalidArgument("a second network starts here; save each in a file of its own");
    const auto found = edge_sections.find(name);
    if (found == edge_sections.end())
      return InvalidArgument("%s is no section of a network; remove it", Quoted("*" + name));
    if (nodes_ == 0) return InvalidArgument("*Vertices must come first; add it");
    std::tie(section_, direction_) = found->second;
    if (section_ == Section::kMatrix && first_mode_ > 0) direction_ = EdgeDirection::kUndirected;
    row_ = 0;
    any_edges_ = true;
    return absl::OkStatus();
  }

  absl::Status BeginVertices(std::string_view line) {
    nodes_ = ParseCount(TakeWord(line)).value_or(0);
    first_mode_ = ParseCount(TakeWord(line)).value_or(0);
    if (nodes_ == 0 || first_mode_ > nodes_)
      return InvalidArgument("*Vertices should give the number of nodes; correct it");
    if (first_mode_ == nodes_) first_mode_ = 0;
    section_ = Section::kVertices;
    return absl::OkStatus();
  }

  absl::Status ReadVertex(std::string_view line) {
    SG_ASSIGN_OR_RETURN(const uint64_t number, ParseNodeNumber(TakeWord(line), nodes_));
    ++listed_;
    if (by_id_) return absl::OkStatus();
    SG_ASSIGN_OR_RETURN(const std::string_view label, TakeLabel(line));
    const std::string id = std::to_string(number);
    return labels_.Declare(id, Prefixed(number, label.empty() ? id : UnescapeLabel(label)));
  }

  absl::Status ReadEdges(std::string_view line) {
    std::string_view word = TakeWord(line);
    if (word.ends_with(':')) word = TakeWord(line);  // The number of a relation.
    SG_ASSIGN_OR_RETURN(const uint64_t source, ParseNodeNumber(word, nodes_));
    const std::string key = Key(source);
    if (section_ == Section::kLists) {
      while (!(word = TakeWord(line)).empty()) {
        SG_ASSIGN_OR_RETURN(const uint64_t target, ParseNodeNumber(word, nodes_));
        SG_RETURN_IF_ERROR(feed_.Edge(key, Key(target), 1, direction_));
      }
      return absl::OkStatus();
    }
    SG_ASSIGN_OR_RETURN(const uint64_t target, ParseNodeNumber(TakeWord(line), nodes_));
    word = TakeWord(line);
    const bool weighted = !word.empty() && (absl::ascii_isdigit(word[0]) || !IsDrawingWord(word));
    any_weight_ |= weighted;
    SG_ASSIGN_OR_RETURN(const float weight, weighted ? feed_.Weight(word) : 1.0F);
    return feed_.Edge(key, Key(target), weight, direction_);
  }

  absl::Status ReadMatrixRow(std::string_view line) {
    if (++row_ > matrix_rows()) return EndSection();
    any_weight_ = true;
    const std::string key = Key(row_);
    for (uint64_t column = first_mode_ + 1; column <= nodes_; ++column) {
      const std::string_view word = TakeWord(line);
      if (word.empty() || line.empty() != (column == nodes_))
        return InvalidArgument("each row of the matrix needs %d values", nodes_ - first_mode_);
      if (ParseNumber(word, DecimalMark::kPoint) == 0.0) continue;
      SG_ASSIGN_OR_RETURN(const float weight, feed_.Weight(word));
      SG_RETURN_IF_ERROR(feed_.Edge(key, Key(column), weight, direction_));
    }
    return absl::OkStatus();
  }

  GraphFeed& feed_;
  const bool by_id_;
  NodeLabels labels_{feed_.text()};
  Section section_ = Section::kNone;
  EdgeDirection direction_ = EdgeDirection::kUndirected;
  uint64_t nodes_ = 0;
  uint64_t first_mode_ = 0;  // In a two-mode network, the number of nodes in the first mode.
  uint64_t listed_ = 0;
  uint64_t row_ = 0;
  bool any_edges_ = false;
  bool any_weight_ = false;
};

}  // namespace

absl::Status ParsePajek(GraphFeed& feed) {
  const std::string& keys = feed.options().keys_from;
  if (!keys.empty() && keys != "id" && keys != "label")
    return InvalidArgument("for a Pajek file, --keys-from is label or id");
  feed.text().AllowLongLines();
  return ParseByLines<Pajek>(feed);
}

}  // namespace snapgraph
