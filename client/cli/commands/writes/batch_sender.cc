#include "client/cli/commands/writes/batch_sender.h"

#include <array>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/reason.h"
#include "base/text.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {
namespace {

constexpr int kBatchMutations = 10'000;
constexpr size_t kBatchBytes = size_t{4} << 20;

using Reply = v1::WriteResponse;

struct Counter {
  const char* noun;
  const char* verb;
  uint64_t (Reply::*get)() const;
  void (Reply::*set)(uint64_t);
};

constexpr std::array kCounters = {
    Counter{"node", "added", &Reply::nodes_added, &Reply::set_nodes_added},
    Counter{"node", "removed", &Reply::nodes_removed, &Reply::set_nodes_removed},
    Counter{"node", "changed", &Reply::nodes_changed, &Reply::set_nodes_changed},
    Counter{"edge", "added", &Reply::edges_added, &Reply::set_edges_added},
    Counter{"edge", "removed", &Reply::edges_removed, &Reply::set_edges_removed},
    Counter{"edge", "changed", &Reply::edges_changed, &Reply::set_edges_changed},
};

}  // namespace

BatchSender::BatchSender(const Session& session, const std::string& graph, std::string request_id)
    : session_(session), request_id_(std::move(request_id)) {
  batch_.set_graph(graph);
  total_.set_repeated(true);
}

absl::Status BatchSender::Add(v1::Mutation mutation) {
  bytes_ += mutation.ByteSizeLong();
  *batch_.add_mutations() = std::move(mutation);
  return batch_.mutations_size() < kBatchMutations && bytes_ < kBatchBytes ? absl::OkStatus()
                                                                           : Flush();
}

absl::Status BatchSender::Flush() {
  if (batch_.mutations().empty()) return absl::OkStatus();
  if (!stream_) stream_ = session_.client.BeginWrites();
  if (++batches_; !request_id_.empty()) {
    batch_.set_request_id(batches_ == 1 ? request_id_ : absl::StrCat(request_id_, "\n", batches_));
  }
  const absl::StatusOr<Reply> reply = stream_->Write(batch_);
  if (ReasonOf(reply.status()) == kRequestIdReused) {
    return InvalidArgument(
        "request id %s was used for another batch than rows %d to %d; that earlier run's rows stay "
        "applied, so send only new rows under a new id",
        Quoted(request_id_), applied_ + 1, applied_ + batch_.mutations_size());
  }
  if (!reply.ok()) {
    const bool refused =
        absl::IsInvalidArgument(reply.status()) || absl::IsNotFound(reply.status());
    unconfirmed_ = refused ? 0 : batch_.mutations_size();
    return reply.status();
  }
  for (const Counter& counter : kCounters)
    (total_.*counter.set)((total_.*counter.get)() + (*reply.*counter.get)());
  total_.set_revision(reply->revision());
  total_.set_repeated(total_.repeated() && reply->repeated());
  applied_ += batch_.mutations_size();
  batch_.clear_mutations();
  bytes_ = 0;
  return absl::OkStatus();
}

absl::Status BatchSender::Finish(absl::Status status) {
  if (status.ok()) status = Flush();
  if (status.ok()) {
    PrintSummary();
    return status;
  }

  return Error(status.code(), "%s (applied: %s%s)", status.message(),
               applied_ == 0 ? "no rows" : "the first " + Count(applied_, "row"),
               unconfirmed_ == 0 ? "" : absl::StrCat("; not confirmed: the next ", unconfirmed_));
}

void BatchSender::PrintSummary() const {
  Json json = {
      {"revision", total_.revision()}, {"rows", applied_}, {"repeated", total_.repeated()}};
  std::vector<std::string> changes;
  for (const auto& [noun, verb, get, set] : kCounters) {
    const uint64_t count = (total_.*get)();
    json[absl::StrCat(noun, "s_", verb)] = count;
    if (count > 0) changes.push_back(absl::StrCat(Count(count, noun), " ", verb));
  }
  AddSkipped(skipped_, json);
  if (session_.client.position() != 0) json["position"] = session_.client.position();
  PrintLine(
      session_.json
          ? json.dump()
          : absl::StrFormat("Revision %d: %s%s", total_.revision(),
                            changes.empty() ? "nothing changed" : absl::StrJoin(changes, ", "),
                            total_.repeated() ? ", by an earlier run with this request id" : ""));
  if (!session_.json) PrintSkipped(skipped_);
}

}  // namespace snapgraph::cli
