#include "formats/attributes/attribute_file.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "base/node_key.h"
#include "base/sort_distinct.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/tables/column_types.h"

namespace snapgraph {
namespace {

// "Unit price ($)" becomes "Unit_price", so that a filter can name it.
std::string FieldNameOf(std::string_view column) {
  std::string name;
  bool has_gap = false;
  for (const char byte : column) {
    if (IsFieldNameByte(byte) && has_gap && !name.empty()) name += '_';
    if (IsFieldNameByte(byte)) name += byte;
    has_gap = !IsFieldNameByte(byte);
  }
  return name.empty() || ValidateFieldName(name).ok() ? name : "_" + name;
}

bool NamesColumn(const std::string& given, const std::string& column) {
  return given == column || given == FieldNameOf(column);
}

absl::Status TwoColumnsNamed(std::string_view name) {
  return InvalidArgument("two columns are named %s; rename one", Quoted(name));
}

uint32_t HashOfCell(const AttributeCell& cell) {
  size_t hash = std::hash<std::string>()(cell.text);
  for (const std::string& item : cell.list) hash = 31 * hash + std::hash<std::string>()(item);
  return static_cast<uint32_t>(hash) | 1;
}

void AppendTags(AttributeValue& to, const Tags& more) {
  Tags& tags = IsEmpty(to) ? to.emplace<Tags>() : std::get<Tags>(to);
  tags.insert(tags.end(), more.begin(), more.end());
  if (tags.size() > kMaxTags) SortDistinct(tags);
}

}  // namespace

absl::StatusOr<std::string_view> AttributeFile::KeyOf(const NamedCells& cells) const {
  const auto found = std::ranges::find(cells, options_.key, &NamedCells::value_type::first);
  if (found == cells.end() || found->second.text.empty())
    return InvalidArgument("the row has no key in column %s; --key names another column",
                           Quoted(options_.key));
  SG_RETURN_IF_ERROR(ValidateKey(found->second.text));
  return found->second.text;
}

absl::Status AttributeFile::ChooseKey(const NamedCells& cells, bool is_json) {
  const auto& [first, cell] = cells[0];
  options_.key = first;
  if (!is_json && FieldNameOf(first).empty() && cell.text == "0")
    return InvalidArgument(
        "the first column has no name, and may only number the rows; name the column of keys with "
        "--key");
  if (!is_json) return absl::OkStatus();
  // Programs write an object's keys in any order.
  const std::string& kind = options_.kind;
  for (const std::string& usual : std::vector<std::string>{kind, kind + "_id", kind + "id", "id",
                                                           "_id", "key", "node", "sku"}) {
    for (const auto& [name, value] : cells) {
      if (name.empty() || !absl::EqualsIgnoreCase(name, usual)) continue;
      options_.key = name;
      return absl::OkStatus();
    }
  }
  if (first.find('.') == std::string::npos) return absl::OkStatus();
  return InvalidArgument(
      R"(the object may hold whole columns; put one node on each line, as pandas does with orient="records" and lines=True, or name the key with --key)");
}

absl::Status AttributeFile::AddColumn(const std::string& name, LineReader& lines) {
  constexpr size_t kMostNames = 10'000;
  constexpr uint64_t kSurveyBytes = 300'000;
  SG_RETURN_IF_ERROR(CheckRange("the number of columns", by_name_.size() + 1, 0, kMostNames));
  SG_RETURN_IF_ERROR(lines.Reserve(name.size()));
  std::optional<size_t>& place = by_name_[name];
  std::string field = FieldNameOf(name);
  const auto is_alike = [&](const Field& known) {
    return absl::EqualsIgnoreCase(known.name, field);
  };
  if (const auto alike = std::ranges::find_if(options_.known, is_alike);
      alike != options_.known.end() && std::ranges::count(options_.known, field, &Field::name) == 0)
    field = alike->name;
  const auto is_listed = [&](const std::string& given) { return NamesColumn(given, name); };
  // pandas numbers its rows in a column without a name.
  if (name == options_.key || field.empty() || name.starts_with("Unnamed: ") ||
      !(options_.columns.empty() || std::ranges::any_of(options_.columns, is_listed)))
    return absl::OkStatus();
  if (columns_.size() == kMaxFields)
    return InvalidArgument("the file has over %d columns; choose some with --columns", kMaxFields);
  SG_RETURN_IF_ERROR(ValidateFieldName(field));
  SG_RETURN_IF_ERROR(lines.Reserve(kSurveyBytes));
  place = columns_.size();
  columns_.push_back({Field(), ColumnSurvey(name)});
  columns_.back().field.name = field;
  return absl::OkStatus();
}

absl::Status AttributeFile::SurveyRow(const NamedCells& cells, std::string_view separator,
                                      LineReader& lines) {
  constexpr uint64_t kKeyBytes = 100;
  if (rows_++ == 0 && options_.key.empty()) SG_RETURN_IF_ERROR(ChooseKey(cells, separator.empty()));
  has_semicolons_ = separator == ";";
  SG_ASSIGN_OR_RETURN(const std::string_view key, KeyOf(cells));
  has_float_keys_ &= IsWholeFloat(key);
  const auto [entry, is_new] = places_.try_emplace(std::string(key), places_.size());
  if (is_new) SG_RETURN_IF_ERROR(lines.Reserve(kKeyBytes + key.size()));
  const uint32_t place = entry->second;
  for (const auto& [name, cell] : cells) {
    if (!by_name_.contains(name)) SG_RETURN_IF_ERROR(AddColumn(name, lines));
    const std::optional<size_t> number = by_name_[name];
    if (!number) continue;
    Column& column = columns_[*number];
    if (std::exchange(column.last_row, rows_) == rows_) return TwoColumnsNamed(name);
    if (cell.form == AttributeCell::Form::kEmpty) continue;
    if (place >= column.hashes.size()) {
      SG_RETURN_IF_ERROR(lines.Reserve(2 * sizeof(uint32_t) * (place + 1 - column.hashes.size())));
      column.hashes.resize(place + 1);
    }
    const uint32_t hash = HashOfCell(cell);
    uint32_t& first = column.hashes[place];
    if (hash == first) continue;
    column.survey.Add(cell, lines.line_number(), /*is_further=*/first != 0);
    column.field.nodes += first == 0 ? 1 : 0;
    if (first == 0) first = hash;
  }
  return absl::OkStatus();
}

absl::Status AttributeFile::ChooseType(const std::string& name, Column& column) {
  FieldType& type = column.field.type;
  for (const auto& [given, stated] : options_.types) {
    if (NamesColumn(given, name)) type = stated;
  }
  if (const auto known = std::ranges::find(options_.known, column.field.name, &Field::name);
      known != options_.known.end()) {
    if (type != FieldType::kNone && type != known->type) {
      return InvalidArgument(
          "field %s is of type %s, not %s; to change its type, first drop it with configure "
          "--drop-field",
          Quoted(known->name), TypeName(known->type), TypeName(type));
    }
    type = known->type;
  }
  const bool is_chosen = type == FieldType::kNone;
  if (is_chosen) {
    SG_ASSIGN_OR_RETURN(type, column.survey.Type());
  }
  SG_ASSIGN_OR_RETURN(column.format,
                      column.survey.Format(type, options_.decimal_mark, has_semicolons_));
  if (!options_.tag_separator.empty()) column.format.tag_separator = options_.tag_separator;
  const bool needs_note = type == FieldType::kTags ? options_.tag_separator.empty()
                                                   : is_chosen || type == FieldType::kNumber;
  if (std::string note = column.survey.Note(type); needs_note && !note.empty())
    notes_.push_back(std::move(note));
  return options_.keep == AttributeFileOptions::Keep::kNeither ? column.survey.CheckFits(type)
                                                               : absl::OkStatus();
}

absl::Status AttributeFile::ChooseTypes() {
  if (rows_ == 0)
    return InvalidArgument("found no rows; there must be a header, and then a row for each node");
  std::vector<std::string> given = options_.columns;
  for (const auto& [name, type] : options_.types) given.push_back(name);
  for (const std::string& name : given) {
    if (std::ranges::none_of(by_name_,
                             [&](const auto& column) { return NamesColumn(name, column.first); }))
      return InvalidArgument("there is no column %s", Quoted(name));
  }
  for (const auto& [name, number] : by_name_) {
    if (!number) continue;
    Column& column = columns_[*number];
    const auto is_twin = [&](const Column& other) { return other.field.name == column.field.name; };
    if (std::ranges::count_if(columns_, is_twin) > 1) return TwoColumnsNamed(column.field.name);
    SG_RETURN_IF_ERROR(ChooseType(name, column));
  }
  return Fields().empty() ? InvalidArgument("no column but the keys' has values")
                          : absl::OkStatus();
}

absl::StatusOr<AttributeFile> AttributeFile::Survey(std::function<InputFile()> open,
                                                    AttributeFileOptions options) {
  AttributeFile file(std::move(open), std::move(options));
  LineReader lines(file.open_(), file.options_.layout.encoding);
  SG_RETURN_IF_ERROR(ReadAttributeRows(lines, file.options_.layout,
                                       [&](const NamedCells& cells, std::string_view separator) {
                                         return file.SurveyRow(cells, separator, lines);
                                       }));
  SG_RETURN_IF_ERROR(lines.Locate(0, file.ChooseTypes()));
  return file;
}

std::vector<Field> AttributeFile::Fields() const {
  std::vector<Field> fields;
  for (const Column& column : columns_) {
    if (column.field.type != FieldType::kNone) fields.push_back(column.field);
  }
  return fields;
}

absl::Status AttributeFile::ForEach(absl::FunctionRef<absl::Status(Row)> visit) const {
  std::vector is_set(columns_.size(), std::vector<bool>(places_.size()));
  Row row;
  absl::Status visited;  // Its error is not about the line at hand.
  const auto take = [&](const NamedCells& cells, std::string_view /*separator*/) -> absl::Status {
    SG_ASSIGN_OR_RETURN(std::string_view key, KeyOf(cells));
    const uint32_t place = places_.at(std::string(key));
    if (has_float_keys_) key.remove_suffix(2);
    if (!row.key.empty() && key != row.key) visited = visit(std::exchange(row, {}));
    SG_RETURN_IF_ERROR(visited);
    row.key = key;
    for (const auto& [name, cell] : cells) {
      const std::optional<size_t> number = by_name_.at(name);
      if (!number || columns_[*number].field.type == FieldType::kNone) continue;
      const auto& [field, survey, format, hashes, last_row] = columns_[*number];
      // An empty cell takes a value away, unless another row of the node gives one.
      if (cell.form == AttributeCell::Form::kEmpty && place < hashes.size() && hashes[place] != 0)
        continue;
      absl::StatusOr<AttributeValue> value = ConvertCell(cell, field.type, format);
      if (!value.ok())
        return InvalidArgument("column %s: %s", Quoted(name), value.status().message());
      if (!is_set[*number][place] ||
          (options_.keep == AttributeFileOptions::Keep::kLast && field.type != FieldType::kTags)) {
        is_set[*number][place] = true;
        row.set[field.name] = *std::move(value);
      } else if (const auto* tags = std::get_if<Tags>(&*value)) {
        AppendTags((row.set.contains(field.name) ? row.set : row.added)[field.name], *tags);
      }
    }
    SG_RETURN_IF_ERROR(ValidateAttributes(row.set));
    return ValidateAttributes(row.added);
  };
  LineReader lines(open_(), options_.layout.encoding);
  const absl::Status read = ReadAttributeRows(lines, options_.layout, take);
  SG_RETURN_IF_ERROR(visited);
  SG_RETURN_IF_ERROR(read);
  return visit(std::move(row));
}

}  // namespace snapgraph
