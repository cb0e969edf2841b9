#include "storage/kv/database.h"

#include "storage/kv/bytes.h"

namespace snapgraph {

absl::StatusOr<std::optional<std::string>> ReadValue(const Database::View& view, Family family,
                                                     std::string_view key) {
  const std::string wanted(key);
  std::optional<std::string> found;
  SG_RETURN_IF_ERROR(
      view.Get(family, {&wanted, 1}, [&](size_t, std::optional<std::string_view> value) {
        found = value;
        return absl::OkStatus();
      }));
  return found;
}

absl::StatusOr<uint64_t> ReadNumber(const Database::View& view, Family family,
                                    std::string_view key) {
  SG_ASSIGN_OR_RETURN(const std::optional<std::string> value, ReadValue(view, family, key));
  return value ? ByteReader(*value).Varint() : 0;
}

}  // namespace snapgraph
