#include "storage/columns/node_column.h"

#include "storage/kv/bytes.h"
#include "storage/records.pb.h"

namespace snapgraph {

absl::StatusOr<NodeColumn> NodeColumn::Decode(std::string_view name, std::string_view bytes,
                                              Generations& generations) {
  records::Column record;
  if (!ParseRecord(bytes, record)) return Damaged("a catalog entry does not decode");
  return NodeColumn{std::string(name),
                    record.rows(),
                    record.id(),
                    record.time(),
                    record.checked_revision(),
                    record.about(),
                    generations.Adopt(record.generation())};
}

std::string NodeColumn::Encode() const {
  records::Column record;
  record.set_generation(generation->id());
  record.set_rows(rows);
  record.set_id(id);
  record.set_time(time);
  record.set_checked_revision(checked_revision);
  record.set_about(about);
  return record.SerializeAsString();
}

std::string NodeColumn::RowKey(std::string_view node) const {
  return IndexKey(generation->id(), KeyDigest::Of(node, generation->id()));
}

}  // namespace snapgraph
