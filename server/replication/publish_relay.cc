#include "server/replication/publish_relay.h"

#include <algorithm>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"

namespace snapgraph {

absl::Status PublishRelay::Ask(std::string_view graph, std::string_view model,
                               const Cancellation& cancellation) {
  SG_RETURN_IF_ERROR(CheckRange("the names' length", graph.size() + model.size(), 0, 4096));
  std::vector<Roster::Member> asked = roster_.Live();
  std::erase_if(asked, [](const Roster::Member& member) { return !member.heartbeat().is_ready(); });
  records::LogRecord record;
  record.mutable_publish_model()->mutable_graph()->assign(graph);
  record.mutable_publish_model()->mutable_model()->assign(model);
  SG_ASSIGN_OR_RETURN(const Applied request, outbox_.Submit(std::move(record)));
  const absl::Cleanup forget = [&] {
    const std::lock_guard lock(mutex_);
    answers_.erase(request.position);
  };

  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    if (state_.is_stuck()) return state_.NotReady();
    const std::lock_guard lock(mutex_);
    const std::map<uint64_t, absl::Status>& answers = answers_[request.position];
    if (std::ranges::any_of(answers, [](const auto& answer) { return answer.second.ok(); }))
      return absl::OkStatus();
    const auto may_answer = [&](const Roster::Member& member) {
      return !answers.contains(member.id()) && roster_.IsLive(member.id());
    };
    if (std::ranges::none_of(asked, may_answer)) return PublishRequests::NoTraining(graph, model);
  }
}

void PublishRelay::OnRequest(uint64_t position, const records::LogRecord& record) {
  if (record.sender() == outbox_.self()) {
    const std::lock_guard lock(mutex_);
    answers_.try_emplace(position);
  }
  pool_.Continue([this, position, request = record.publish_model()] {
    records::LogRecord answer;
    answer.mutable_answer()->set_position(position);
    answer.mutable_answer()->set_code(
        requests_.Ask(request.graph(), request.model(), stopping_).raw_code());
    outbox_.Send(std::move(answer));
  });
}

void PublishRelay::OnAnswer(const records::LogRecord& record) {
  const std::lock_guard lock(mutex_);
  if (const auto found = answers_.find(record.answer().position()); found != answers_.end())
    found->second[record.sender()] =
        absl::Status(static_cast<absl::StatusCode>(record.answer().code()), "");
}

}  // namespace snapgraph
