#include "server/cluster_setup.h"

#include <unistd.h>

#include <array>
#include <chrono>
#include <functional>
#include <string>
#include <thread>

#include "base/log.h"
#include "base/status.h"
#include "base/text.h"
#include "server/replication/member.h"
#include "storage/local/membership.h"

namespace snapgraph {
namespace {

std::string DefaultMemberName(const std::string& listen) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return host.data() + listen.substr(listen.rfind(':'));
}

absl::Status CatchUp(const Settings& settings) {
  SG_ASSIGN_OR_RETURN(EngineOptions options, EngineOptionsFor(settings));
  options.feeds.reset();
  SG_ASSIGN_OR_RETURN(const auto engine, Engine::Open(options));
  for (; !engine->cluster()->is_ready();
       std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
    const std::optional<absl::Status> ending = engine->cluster()->ending();
    if (!ending) continue;
    return Error(absl::StatusCode::kFailedPrecondition,
                 "the store cannot catch up (%s); to leave with what it has, give no --log",
                 ending->ok() ? "it needs a copy" : ending->message());
  }
  return absl::OkStatus();
}

// Opens a member's store, and passes on its database and its position.
absl::Status WithMembership(const StoreOptions& options,
                            absl::FunctionRef<absl::Status(Database&, uint64_t)> use) {
  SG_ASSIGN_OR_RETURN(const auto store, Store::Open(options));
  SG_ASSIGN_OR_RETURN(const auto membership, ReadMembership(store->database()));
  if (!membership)
    return absl::FailedPreconditionError("the store is no member of a cluster; check --data");
  return use(store->database(), membership->position());
}

}  // namespace

absl::StatusOr<EngineOptions> EngineOptionsFor(const Settings& settings) {
  const KafkaFlags& flags = settings.kafka;
  EngineOptions options = settings.engine;
  if (flags.log) {
    SG_ASSIGN_OR_RETURN(const TopicAddress address, TopicAddress::Parse(*flags.log));
    MemberOptions member;
    SG_ASSIGN_OR_RETURN(member.kafka, KafkaSettings::Read(address.brokers, flags.log_properties));
    member.topic = address.topic;
    member.name = flags.name.value_or(DefaultMemberName(settings.server.listen));
    if (member.name.empty() || member.name.size() > 256 || Printable(member.name) != member.name)
      return InvalidArgument("--name is 1 to 256 bytes of printable text");
    member.version = SNAPGRAPH_VERSION;
    member.peer = flags.peer;
    member.backups = options.backups;
    member.database = options.store.directory / kDatabaseFolder;
    options.feeds = FeedSource{member.kafka, member.topic};
    options.join = [member](Engine& engine) { return JoinCluster(engine, member); };
  }
  if (flags.feed_brokers) {
    if (!options.feeds) options.feeds.emplace();
    SG_ASSIGN_OR_RETURN(options.feeds->kafka,
                        KafkaSettings::Read(*flags.feed_brokers, flags.feed_properties));
  }
  return options;
}

absl::Status LeaveCluster(const Settings& settings) {
  SG_RETURN_IF_ERROR(settings.server.Validate());
  if (settings.kafka.log) {
    SG_RETURN_IF_ERROR(WithMembership(settings.engine.store,
                                      [](Database&, uint64_t) { return absl::OkStatus(); }));
    SG_RETURN_IF_ERROR(CatchUp(settings));
  }
  return WithMembership(
      settings.engine.store, [](Database& database, uint64_t position) -> absl::Status {
        SG_RETURN_IF_ERROR(EndMembership(database));
        Log(Severity::kInfo, "left_cluster", {{"position", std::to_string(position)}});
        return absl::OkStatus();
      });
}

}  // namespace snapgraph
