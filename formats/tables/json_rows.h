#ifndef SNAPGRAPH_FORMATS_TABLES_JSON_ROWS_H_
#define SNAPGRAPH_FORMATS_TABLES_JSON_ROWS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/status.h"

namespace snapgraph {

// Reads lines of JSON objects as the rows of a table. A column is a key, or for a nested object the
// keys joined by dots. A number keeps its text, null is an empty cell, and arrays are passed over.
class JsonRows {
 public:
  // Without columns, it takes each new key for one.
  explicit JsonRows(std::span<const std::string> columns = {});

  // INVALID_ARGUMENT unless the line is one object.
  absl::Status Split(std::string_view line);

  const std::vector<std::string>& columns() const { return columns_; }
  // One for each column, valid until the next Split().
  const std::vector<std::string>& cells() const { return cells_; }

 private:
  class Handler;

  void Set(const std::string& column, std::string value);

  const bool learns_;
  std::vector<std::string> columns_;
  absl::flat_hash_map<std::string, size_t> places_;
  std::vector<std::string> cells_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_TABLES_JSON_ROWS_H_
