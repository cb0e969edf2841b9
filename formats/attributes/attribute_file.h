#ifndef SNAPGRAPH_FORMATS_ATTRIBUTES_ATTRIBUTE_FILE_H_
#define SNAPGRAPH_FORMATS_ATTRIBUTES_ATTRIBUTE_FILE_H_

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/attributes/attribute_rows.h"
#include "formats/attributes/column_survey.h"

namespace snapgraph {

struct AttributeFileOptions {
  // Of two values for a node, where it can have only one.
  enum class Keep { kNeither, kFirst, kLast };

  AttributeLayout layout;
  std::optional<DecimalMark> decimal_mark;
  std::string tag_separator;  // Empty to have it worked out.
  Keep keep = Keep::kNeither;
  std::string kind;  // The nodes', if it is known. A JSON key may be named after it.
  std::string key;   // The column of keys; empty for the first.
  std::vector<std::string> columns;        // Those to read; empty for all.
  std::map<std::string, FieldType> types;  // Of columns, as the user states them.
  std::vector<Field> known;                // The graph's fields, whose types hold.
};

// A file of nodes' attributes. It is read once for its columns' types, and again for each visit.
// One thread at a time.
class AttributeFile {
 public:
  // Rows of one node that follow each other. A field is in `set` the first time that the file gives
  // it to that node, and in `added` if it has more tags later. Both are valid.
  struct Row {
    std::string key;
    Attributes set;
    Attributes added;
  };

  // `open` returns the same bytes each time.
  static absl::StatusOr<AttributeFile> Survey(std::function<InputFile()> open,
                                              AttributeFileOptions options);

  absl::Status ForEach(absl::FunctionRef<absl::Status(Row)> visit) const;

  uint64_t rows() const { return rows_; }
  uint64_t nodes() const { return places_.size(); }
  const std::string& key_column() const { return options_.key; }
  const std::vector<std::string>& notes() const { return notes_; }

  // In the file's order, each with the number of nodes that the file gives a value.
  std::vector<Field> Fields() const;

 private:
  struct Column {
    Field field;
    ColumnSurvey survey;
    CellFormat format;
    std::vector<uint32_t> hashes;  // Of each node's first value, by its place; 0 for none.
    uint64_t last_row = 0;
  };

  AttributeFile(std::function<InputFile()> open, AttributeFileOptions options)
      : open_(std::move(open)), options_(std::move(options)) {}

  absl::StatusOr<std::string_view> KeyOf(const NamedCells& cells) const;
  absl::Status ChooseKey(const NamedCells& cells, bool is_json);
  absl::Status AddColumn(const std::string& name, LineReader& lines);
  absl::Status SurveyRow(const NamedCells& cells, std::string_view separator, LineReader& lines);
  absl::Status ChooseType(const std::string& name, Column& column);
  absl::Status ChooseTypes();

  std::function<InputFile()> open_;
  AttributeFileOptions options_;
  std::vector<Column> columns_;
  std::map<std::string, std::optional<size_t>> by_name_;  // Absent for those that are not read.
  absl::flat_hash_map<std::string, uint32_t> places_;     // Of the keys.
  uint64_t rows_ = 0;
  bool has_float_keys_ = true;   // As pandas writes ids in a column with missing values.
  bool has_semicolons_ = false;  // As a spreadsheet writes where the decimal mark is a comma.
  std::vector<std::string> notes_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_ATTRIBUTES_ATTRIBUTE_FILE_H_
