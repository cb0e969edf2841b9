#include "server/cluster/pins.h"

#include <memory>

#include "base/random_id.h"
#include "base/status.h"

namespace snapgraph {

absl::StatusOr<HeldRevision> PinRevision(Engine& engine, std::string_view graph,
                                         std::chrono::milliseconds idle) {
  if (idle < std::chrono::seconds(10) || idle > std::chrono::days(1))
    return InvalidArgument("a lease's idle time must be from 10 seconds to 1 day");
  SG_RETURN_IF_ERROR(engine.store().leases().CheckRoom());
  const uint64_t id = RandomId() >> 11;  // So that JSON holds it exactly.
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const Snapshot> snapshot, engine.store().Pin(graph));
  GraphRecord held = snapshot->record;
  if (engine.cluster() == nullptr) {
    engine.store().leases().Hold(id, snapshot, idle);
  } else {
    SG_ASSIGN_OR_RETURN(held, engine.cluster()->HoldLease(id, graph, idle));
  }
  return HeldRevision{id, PinnedName(held), held.revision};
}

absl::Status UnpinRevision(Engine& engine, uint64_t lease) {
  if (engine.cluster() != nullptr) return engine.cluster()->ReleaseLease(lease);
  engine.store().leases().Release(lease);
  return absl::OkStatus();
}

std::vector<HeldRevision> PinnedRevisions(Engine& engine) { return engine.store().leases().List(); }

}  // namespace snapgraph
