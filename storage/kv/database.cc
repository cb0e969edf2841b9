#include "storage/kv/database.h"

#include "storage/kv/bytes.h"

namespace snapgraph {

absl::StatusOr<uint64_t> ReadNumber(const Database::View& view, Family family,
                                    const std::string& key) {
  uint64_t number = 0;
  SG_RETURN_IF_ERROR(
      view.Get(family, {&key, 1}, [&](size_t, std::optional<std::string_view> value) {
        if (value) number = ByteReader(*value).Varint();
        return absl::OkStatus();
      }));
  return number;
}

}  // namespace snapgraph
