#include "server/calls/call.h"

#include <ctime>
#include <string>
#include <utility>

#include "absl/hash/hash.h"
#include "base/log.h"
#include "base/metadata.h"
#include "base/reason.h"
#include "server/api/call_options.h"
#include "server/api/message_size.h"

namespace snapgraph {
namespace {

// The longest that one query holds a thread of the pool for quick ones.
constexpr std::chrono::milliseconds kTimeSlice(5);

// The same for a transport's thread, which other calls wait for.
constexpr std::chrono::milliseconds kCheapSlice(1);

// A larger request would hold up other connections if the transport's thread parsed it.
constexpr size_t kQuickParseBytes = size_t{16} << 10;

std::chrono::nanoseconds ThreadCpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Call::Call(CallEnvironment& environment, const Method& method, CallOrigin origin)
    : environment_(environment),
      method_(method),
      deadline_(origin.deadline),
      authorization_(origin.authorization),
      connection_(origin.connection),
      flow_(absl::HashOf(connection_, &method)),
      reply_(method.empty_reply->New()),
      cancellation_(deadline_),
      ticket_(environment.admission,
              {connection_, std::move(origin.cancel), [this] {
                 return environment_.authorizer.Authorize(&method_.access, authorization_).status();
               }}) {
  // Without options, a kind of query says too little about its cost.
  is_counted_ = is_query() && std::holds_alternative<Method::Unary>(method_.handler) &&
                method_.options_field != nullptr;
  if (is_counted_) ++environment_.small_queries;
}

absl::Status Call::Admit() {
  SG_ASSIGN_OR_RETURN(role_, environment_.authorizer.Authorize(&method_.access, authorization_));
  SG_RETURN_IF_ERROR(ticket_.HoldCall());
  if (method_.descriptor->client_streaming() || method_.descriptor->server_streaming())
    SG_RETURN_IF_ERROR(ticket_.Take(Admission::kStream));
  if (method_.pool == &Engine::imports) SG_RETURN_IF_ERROR(ticket_.Take(Admission::kImport));
  return absl::OkStatus();
}

void Call::AwaitLog(std::function<void()> next) {
  Cluster* const cluster = engine().cluster();
  if (cluster == nullptr || !method_.access.awaits_log) return next();
  const absl::StatusOr<CallOptions> options =
      CallOptions::Read(method_, [&](const char* key) { return Header(key); });
  if (!options.ok()) return Fail(options.status());
  call_id_ = options->call_id;
  if (cluster->IsFresh(options->freshness)) return next();
  cluster->AwaitFresh(
      options->freshness, [this, then = std::move(next)](const absl::Status& status) {
        engine().queries().Continue([this, then, status] { status.ok() ? then() : Fail(status); },
                                    connection_);
      });
}

void Call::Receive(std::function<absl::Status()> next) {
  if (RequestBytes() <= kQuickParseBytes) {
    absl::Status status = Parse();
    if (status.ok()) status = next();
    if (!status.ok()) Fail(status);
    return;
  }
  if (const absl::Status room = HoldUnparsed(RequestBytes()); !room.ok()) return Fail(room);
  work_ = [this](const Cancellation&) { return Parse(); };
  next_ = std::move(next);
  Submit(is_query() ? engine().slow_queries() : (engine().*method_.pool)(), flow_,
         [this] { Proceed(RunWork(cancellation_)); });
}

bool Call::IsUploadPart(size_t bytes) const {
  return std::holds_alternative<Method::RequestStream>(method_.handler) && bytes <= size_t{2} << 20;
}

absl::Status Call::HoldUnparsed(size_t bytes) {
  return IsUploadPart(bytes) ? ticket_.HoldUploadPart(bytes) : ticket_.HoldRequest(bytes);
}

absl::Status Call::CountParsed() {
  const size_t unparsed = RequestBytes();
  if (unparsed <= kLongestUncountedMessage) return absl::OkStatus();
  const uint64_t limit = environment_.admission.largest_request();
  SG_ASSIGN_OR_RETURN(const RequestBytesReader reader, OpenRequest());
  const uint64_t size =
      RequestBytes() + ParsedSize(*method_.descriptor->input_type(), *reader, limit);
  if (size > limit) {
    return Error(absl::StatusCode::kResourceExhausted,
                 "this request would take over %d MiB of memory; send it in smaller parts, or "
                 "raise the server's --request-mb",
                 limit >> 20);
  }
  return IsUploadPart(unparsed) ? ticket_.HoldUploadPart(size) : ticket_.HoldRequest(size);
}

absl::Status Call::Parse() {
  SG_RETURN_IF_ERROR(CountParsed());
  request_ = method_.empty_request->New(&arena_.emplace());
  SG_ASSIGN_OR_RETURN(RequestBytesReader reader, OpenRequest());
  const bool is_parsed = request_->ParseFromZeroCopyStream(reader.get());
  reader.reset();
  DropRequest();
  if (!is_parsed) {
    return InvalidArgument("a message did not parse as a %s; its text must be UTF-8",
                           method_.descriptor->input_type()->name());
  }
  if (!method_.descriptor->client_streaming()) Classify();
  return absl::OkStatus();
}

// One connection's calls of one method on one graph are a flow, for fair queueing. Those that also
// have the same options are one kind of query, for the hints.
void Call::Classify() {
  const google::protobuf::Reflection& fields = *request_->GetReflection();
  if (method_.graph_field != nullptr) {
    std::string graph = fields.GetString(*request_, method_.graph_field);
    flow_ = method_.pool == &Engine::writes ? FlowOfGraph(graph) : absl::HashOf(flow_, graph);
    if (method_.is_idempotent) ticket_.SetGraph(std::move(graph));
  }
  query_kind_ = flow_;
  if (is_query() && method_.options_field != nullptr) {
    query_kind_ = absl::HashOf(
        flow_, fields.GetMessage(*request_, method_.options_field).SerializeAsString());
  }
}

void Call::ReleaseRequest() {
  request_ = nullptr;
  arena_.reset();
  ticket_.HoldRequest(0).IgnoreError();
}

void Call::Schedule(Work work, std::function<absl::Status()> next) {
  work_ = std::move(work);
  next_ = std::move(next);
  if (!is_query()) {
    Submit((engine().*method_.pool)(), flow_, [this] { Proceed(RunWork(cancellation_)); });
  } else if (is_slow_ || environment_.hints.IsSlow(query_kind_)) {
    ScheduleSlowQuery();
  } else if (!is_cheap() || !engine().queries().TryRunHere([this] { RunCheapQuery(); })) {
    ScheduleQuery();
  }
}

// Where other queries are open, the transport's thread is better spent on their messages.
bool Call::is_cheap() const {
  return is_counted_ && environment_.hints.IsCheap(query_kind_) &&
         environment_.small_queries <= TransportThreads(engine().queries().threads());
}

void Call::StopCounting() {
  if (std::exchange(is_counted_, false)) --environment_.small_queries;
}

void Call::Submit(WorkerPool& pool, Flow flow, WorkerPool::Task task) {
  if (is_under_way_) return pool.Continue(std::move(task), flow);
  // A call that would spend most of its time in the queue is better refused now than timed out.
  const WorkerPool::Seconds left = deadline_ - Cancellation::Clock::now();
  if (pool.TrySubmit(std::move(task), left / 2, flow)) return;
  Fail(Error(
      absl::StatusCode::kUnavailable,
      "the server's %s queue is full, or too long for this call's deadline; retry after a pause",
      pool.name()));
}

void Call::ScheduleQuery() {
  Submit(engine().queries(), connection_, [this] { RunQuery(); });
}

void Call::ScheduleSlowQuery() {
  Submit(engine().slow_queries(), flow_, [this] { RunSlowQuery(); });
}

bool Call::RunSlice(std::chrono::milliseconds length, absl::Status& status) {
  const auto start = Cancellation::Clock::now();
  const Cancellation slice(cancellation_, start + length);
  status = RunWork(slice);
  environment_.hints.RecordCheap(query_kind_, Cancellation::Clock::now() - start < kCheapSlice);
  return slice.Check().ok() || !cancellation_.Check().ok();
}

void Call::RunCheapQuery() {
  absl::Status status;
  if (RunSlice(kCheapSlice, status) || !absl::IsDeadlineExceeded(status)) return Proceed(status);
  reply_->Clear();
  ScheduleQuery();
}

void Call::RunQuery() {
  // The queries that were ahead of it in the queue may have shown what it costs.
  if (environment_.hints.IsSlow(query_kind_)) return ScheduleSlowQuery();
  absl::Status status;
  is_slow_ = !RunSlice(kTimeSlice, status);
  environment_.hints.Record(query_kind_, is_slow_);
  if (!is_slow_ || !absl::IsDeadlineExceeded(status)) return Proceed(status);
  reply_->Clear();
  ScheduleSlowQuery();
}

void Call::RunSlowQuery() {
  // At this pool's priority, the time on the clock says little about the work.
  const std::chrono::nanoseconds start = ThreadCpuTime();
  const absl::Status status = RunWork(cancellation_);
  is_slow_ = ThreadCpuTime() - start > kTimeSlice / 2;
  if (status.ok() && !is_slow_) environment_.hints.Record(query_kind_, false);
  Proceed(status);
}

absl::Status Call::RunWork(const Cancellation& cancellation) {
  SG_RETURN_IF_ERROR(cancellation.Check());
  const CallScope scope(call_id_);
  return work_(cancellation);
}

void Call::Proceed(absl::Status status) {
  work_ = nullptr;
  is_under_way_ |= method_.descriptor->client_streaming();
  if (status.ok()) status = std::exchange(next_, nullptr)();
  if (!status.ok()) Fail(status);
}

absl::Status Call::TakeReply() {
  SG_ASSIGN_OR_RETURN(const size_t size, SetReply(*reply_));
  // A change that was made must not be reported as refused.
  if (!method_.access.changes_store) SG_RETURN_IF_ERROR(ticket_.HoldReply(size));
  reply_.reset(method_.empty_reply->New());  // Clear() would keep its memory.
  is_under_way_ = true;
  return absl::OkStatus();
}

CallEnd Call::Conclude(const absl::Status& status) {
  StopCounting();
  work_ = nullptr;
  next_ = nullptr;
  DropRequest();
  ReleaseRequest();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - arrival_;
  environment_.metrics.RecordCall(method_, status.code(), elapsed.count());
  if (absl::IsInternal(status) || absl::IsDataLoss(status)) {
    Log(Severity::kError, "call_failed",
        {{"method", std::string(method_.name)}, {"error", status.ToString()}});
  }
  CallEnd end{status};
  std::string reason = ReasonOf(status);
  if (absl::IsUnavailable(status) && reason != kUnconfirmed) reason = kBusy;
  if (const Cluster* const cluster = engine().cluster())
    end.trailers.emplace_back(kPositionKey, std::to_string(cluster->position()));
  if (!reason.empty()) end.trailers.emplace_back(kReasonKey, reason);
  ticket_.SetGraph("");
  ticket_.BeginWait();
  return end;
}

}  // namespace snapgraph
