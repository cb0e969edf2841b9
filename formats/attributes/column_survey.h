#ifndef SNAPGRAPH_FORMATS_ATTRIBUTES_COLUMN_SURVEY_H_
#define SNAPGRAPH_FORMATS_ATTRIBUTES_COLUMN_SURVEY_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "formats/attributes/amounts.h"
#include "formats/attributes/cells.h"

namespace snapgraph {

// Works out a column's type from its name and its cells; docs/attributes.md has the rules.
class ColumnSurvey {
 public:
  explicit ColumnSurvey(std::string name) : name_(std::move(name)) {}

  // Takes a cell that is not empty. With `is_further`, its node has another value in the column.
  void Add(const AttributeCell& cell, uint64_t line, bool is_further);

  // kNone if it has no values, or has lists of objects. INVALID_ARGUMENT asks where it is unclear.
  absl::StatusOr<FieldType> Type() const;

  // INVALID_ARGUMENT if the type takes one value a node, and some node has several.
  absl::Status CheckFits(FieldType type) const;

  // INVALID_ARGUMENT if no mark is stated, and one in the numbers may be either kind. A point is in
  // doubt only if `may_be_european`.
  absl::StatusOr<CellFormat> Format(FieldType type, std::optional<DecimalMark> stated,
                                    bool may_be_european) const;

  // What the user should know about reading it as this type, or nothing.
  std::string Note(FieldType type) const;

 private:
  struct Example {
    uint64_t line = 0;
    std::string text;
  };

  void AddWords(const AttributeCell& cell);
  void AddAmount(const Amount& amount, bool is_json_number, uint64_t line);
  std::string TagSeparator() const;
  bool IsAllFlags() const;
  bool LooksLikeTags() const;

  std::string name_;
  uint64_t cells_ = 0;
  uint64_t missing_ = 0;  // Marks such as NA, which among words are words.
  uint64_t numbers_ = 0;
  uint64_t flags_ = 0;
  uint64_t piped_ = 0;  // With a "|" that has no blank before it.
  size_t longest_ = 0;  // Of the parts between pipes.
  bool has_list_ = false;
  bool has_objects_ = false;
  bool has_code_ = false;
  bool has_fraction_ = false;
  std::string first_;
  bool has_flag_word_ = false;  // And not just a letter.
  std::array<bool, 2> has_flag_{};
  bool has_pipe_ = false;
  bool has_only_bits_ = true;           // Whether each number is 0 or 1.
  char list_mark_ = 0;                  // The first comma or semicolon in its text.
  std::optional<std::string> unit_;     // Of the first amount that has one.
  std::optional<DecimalMark> mark_;     // Of the first number that shows it.
  std::optional<Example> either_mark_;  // A number such as 1,299.
  std::optional<Example> word_;
  std::optional<Example> further_;

  // A sample of the parts.
  uint64_t parts_ = 0;
  absl::flat_hash_set<size_t> distinct_parts_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_ATTRIBUTES_COLUMN_SURVEY_H_
