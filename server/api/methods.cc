#include "server/api/methods.h"

#include <google/protobuf/descriptor.pb.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "proto/service.h"
#include "server/attributes/attribute_handlers.h"
#include "server/backups/backup_handlers.h"
#include "server/cluster/cluster_handlers.h"
#include "server/communities/community_handlers.h"
#include "server/embed/embed_handlers.h"
#include "server/evaluate/evaluate_handlers.h"
#include "server/features/feature_handlers.h"
#include "server/feeds/feed_handlers.h"
#include "server/graphs/graph_handlers.h"
#include "server/imports/import_handlers.h"
#include "server/jobs/job_handlers.h"
#include "server/models/model_handlers.h"
#include "server/purge/purge_handlers.h"
#include "server/recommend/page_rank_handlers.h"
#include "server/recommend/recommend_handlers.h"
#include "server/signatures/signature_handlers.h"
#include "server/similar/similar_handlers.h"
#include "server/writes/write_handlers.h"

namespace snapgraph {
namespace {

using Message = Method::Message;

// These turn a handler of typed messages into one of the table's shapes.

template <class Request, class Reply, class Result>
Method::Unary Unary(Result (*handler)(Engine&, const Request&, Reply&)) {
  return [handler](Engine& engine, const Caller&, const Message& request, Message& reply) {
    return handler(engine, static_cast<const Request&>(request), static_cast<Reply&>(reply));
  };
}

template <class Request, class Result>
Method::Unary Unary(Result (*handler)(Engine&, const Request&)) {
  return [handler](Engine& engine, const Caller&, const Message& request, Message&) {
    return handler(engine, static_cast<const Request&>(request));
  };
}

template <class Request, class Reply>
Method::Unary Unary(absl::StatusOr<Plan<Reply>> (*handler)(Engine&, const Request&)) {
  return [handler](Engine& engine, const Caller&, const Message& request, Message& reply) {
    return WithinCall(engine, handler(engine, static_cast<const Request&>(request)),
                      static_cast<Reply&>(reply));
  };
}

template <class Request, class Reply>
Method::Unary Unary(Work (*handler)(Engine&, const Caller&, const Request&, Reply&)) {
  return [handler](Engine& engine, const Caller& caller, const Message& request, Message& reply) {
    return handler(engine, caller, static_cast<const Request&>(request),
                   static_cast<Reply&>(reply));
  };
}

// For a handler that does all of its work itself, on the pool.
template <class Request, class Reply>
Method::Unary OnPool(absl::Status (*handler)(Engine&, const Request&, Reply&)) {
  return [handler](Engine& engine, const Caller&, const Message& request, Message& reply) -> Work {
    return [handler, &engine, &request, &reply](const Cancellation&) {
      return handler(engine, static_cast<const Request&>(request), static_cast<Reply&>(reply));
    };
  };
}

// For one so quick that it answers on the transport's thread.
template <class Request, class Reply>
Method::Unary AtOnce(absl::Status (*handler)(Engine&, const Request&, Reply&)) {
  return [handler](Engine& engine, const Caller&, const Message& request,
                   Message& reply) -> absl::StatusOr<Work> {
    SG_RETURN_IF_ERROR(
        handler(engine, static_cast<const Request&>(request), static_cast<Reply&>(reply)));
    return Work();
  };
}

template <class Request, class Reply>
Method::ReplyStream Stream(absl::StatusOr<Producer<Reply>> (*handler)(Engine&, const Request&)) {
  return [handler](Engine& engine, const Message& request) -> absl::StatusOr<Producer<Message>> {
    SG_ASSIGN_OR_RETURN(Producer<Reply> producer,
                        handler(engine, static_cast<const Request&>(request)));
    return [produce = std::move(producer)](const Cancellation& cancellation, Message& reply) {
      return produce(cancellation, static_cast<Reply&>(reply));
    };
  };
}

template <class Request, class Reply>
Method::RequestStream Upload(Consumer<Request> (*handler)(Engine&, Reply&)) {
  return [handler](Engine& engine, Message& reply) -> Consumer<Message> {
    return [consume = handler(engine, static_cast<Reply&>(reply))](const Cancellation& cancellation,
                                                                   const Message* request) {
      return consume(cancellation, static_cast<const Request*>(request));
    };
  };
}

template <class Request, class Reply>
Method::Queued Queued(Starter<Request, Reply> (*handler)(Engine&, const Caller&)) {
  return [handler](Engine& engine, const Caller& caller) -> Starter<Message, Message> {
    return [start = handler(engine, caller)](const Message& request, Message& reply,
                                             const Cancellation& cancellation, Done done) {
      return start(static_cast<const Request&>(request), static_cast<Reply&>(reply), cancellation,
                   std::move(done));
    };
  };
}

std::vector<Method> ListMethods() {
  constexpr Access kRead{Role::kRead};
  constexpr Access kWrite{Role::kWrite, true};
  constexpr Access kAdmin{Role::kAdmin, true};
  constexpr Access kAdminRead{Role::kAdmin};
  // A job only reads its graphs, but its record is stored, so a read-only replica refuses it.
  constexpr Access kStartJob{Role::kRead, true};
  // A batch takes its place in the log, and the cluster's state is of most use when that fails.
  constexpr Access kBatch{Role::kWrite, true, false};
  constexpr Access kStatus{Role::kRead, false, false};
  namespace h = handlers;
  return {
      {"ImportGraph", kWrite, &Engine::imports, Upload(h::ImportGraph)},
      {"ExportGraph", kRead, &Engine::heavy, Stream(h::ExportGraph)},
      {"CreateGraph", kWrite, &Engine::writes, Unary(h::CreateGraph)},
      {"ConfigureGraph", kWrite, &Engine::writes, Unary(h::ConfigureGraph)},
      {"GetGraph", kRead, &Engine::queries, AtOnce(h::GetGraph)},
      {"ListGraphs", kRead, &Engine::queries, OnPool(h::ListGraphs)},
      {"DropGraph", kAdmin, &Engine::writes, Unary(h::DropGraph)},

      {"Write", kBatch, &Engine::writes, Queued(h::Write)},
      {"StreamWrites", kBatch, &Engine::writes, Queued(h::Write)},
      {"PurgeGraph", kAdmin, &Engine::purges, Unary(h::PurgeGraph)},

      {"ImportAttributes", kWrite, &Engine::imports, Upload(h::ImportAttributes)},
      {"ListNodes", kRead, &Engine::queries, Stream(h::ListNodes)},
      {"ListNeighbors", kRead, &Engine::queries, Unary(h::ListNeighbors)},
      {"Recommend", kRead, &Engine::queries, Unary(h::Recommend)},
      {"BatchRecommend", kRead, &Engine::queries, Stream(h::BatchRecommend)},
      {"Trending", kRead, &Engine::queries, Unary(h::Trending)},
      {"Evaluate", kStartJob, &Engine::writes, Unary(h::Evaluate)},
      {"Tune", kWrite, &Engine::writes, Unary(h::Tune)},
      {"PageRank", kRead, &Engine::queries, Stream(h::PageRank)},
      {"BatchPageRank", kRead, &Engine::queries, Stream(h::BatchPageRank)},
      {"FindCommunity", kRead, &Engine::queries, Unary(h::FindCommunity)},
      {"Embed", kRead, &Engine::queries, Unary(h::Embed)},
      {"BatchEmbed", kRead, &Engine::queries, Stream(h::BatchEmbed)},
      {"EmbedAll", kRead, &Engine::heavy, Stream(h::EmbedAll)},
      {"ScoreLinks", kRead, &Engine::queries, Stream(h::ScoreLinks)},

      {"DescribeGraph", kRead, &Engine::heavy, Unary(h::DescribeGraph)},
      {"CompareGraphs", kRead, &Engine::heavy, Unary(h::CompareGraphs)},
      {"FindNearestGraphs", kRead, &Engine::heavy, Unary(h::FindNearestGraphs)},
      {"MeasureDrift", kRead, &Engine::heavy, Unary(h::MeasureDrift)},
      {"DescribeCollection", kRead, &Engine::heavy, Stream(h::DescribeCollection)},
      {"DescribeParts", kRead, &Engine::heavy, Stream(h::DescribeParts)},
      {"DescribePoints", kRead, &Engine::heavy, Upload(h::DescribePoints)},
      {"CompareSignatures", kRead, &Engine::heavy, OnPool(h::CompareSignatures)},

      {"TrainModel", kWrite, &Engine::writes, Unary(h::TrainModel)},
      {"PublishModel", kWrite, &Engine::publishes, Unary(h::PublishModel)},
      {"GetModel", kRead, &Engine::queries, AtOnce(h::GetModel)},
      {"ListModels", kRead, &Engine::queries, OnPool(h::ListModels)},
      {"DropModel", kWrite, &Engine::writes, Unary(h::DropModel)},
      {"FindNearestNodes", kRead, &Engine::heavy, Stream(h::FindNearestNodes)},
      {"ImportFeatures", kWrite, &Engine::imports, Upload(h::ImportFeatures)},
      {"DropFeatures", kWrite, &Engine::writes, Unary(h::DropFeatures)},

      {"StartJob", kStartJob, &Engine::writes, Unary(h::StartJob)},
      {"GetJob", kRead, &Engine::queries, AtOnce(h::GetJob)},
      {"ListJobs", kRead, &Engine::queries, OnPool(h::ListJobs)},
      {"CancelJob", kRead, &Engine::writes, Unary(h::CancelJob)},

      {"CreateBackup", kAdmin, &Engine::backup_pool, Unary(h::CreateBackup)},
      {"ListBackups", kAdminRead, &Engine::backup_pool, Unary(h::ListBackups)},
      {"VerifyBackup", kAdminRead, &Engine::backup_pool, Unary(h::VerifyBackup)},
      {"DeleteBackup", kAdmin, &Engine::backup_pool, Unary(h::DeleteBackup)},
      {"AttachFeed", kAdmin, &Engine::imports, OnPool(h::AttachFeed)},
      {"DetachFeed", kAdmin, &Engine::writes, OnPool(h::DetachFeed)},
      {"ListFeeds", kRead, &Engine::queries, OnPool(h::ListFeeds)},
      {"PinGraph", kRead, &Engine::writes, OnPool(h::PinGraph)},
      {"ListLeases", kRead, &Engine::queries, OnPool(h::ListLeases)},
      {"UnpinGraph", kRead, &Engine::writes, OnPool(h::UnpinGraph)},
      {"GetCluster", kStatus, &Engine::queries, AtOnce(h::GetCluster)},
      {"ForgetMember", kAdmin, &Engine::writes, OnPool(h::ForgetMember)},
      {"CopyStore", kAdminRead, &Engine::backup_pool, Stream(h::CopyStore)},
  };
}

std::vector<Method> WithDescriptors(std::vector<Method> methods) {
  const auto& service = SnapgraphService();
  auto& factory = *google::protobuf::MessageFactory::generated_factory();
  for (Method& method : methods) {
    method.descriptor = service.FindMethodByName(std::string(method.name));
    method.path = "/" + service.full_name() + "/" + method.descriptor->name();
    const google::protobuf::Descriptor& request = *method.descriptor->input_type();
    method.is_idempotent = method.descriptor->options().idempotency_level() ==
                           google::protobuf::MethodOptions::IDEMPOTENT;
    method.empty_request = factory.GetPrototype(&request);
    method.empty_reply = factory.GetPrototype(method.descriptor->output_type());
    method.graph_field = request.FindFieldByName("graph");
    method.options_field = request.FindFieldByName("options");
  }
  std::ranges::sort(methods, {}, &Method::path);
  return methods;
}

}  // namespace

std::span<const Method> Methods() {
  static const std::vector<Method> methods = WithDescriptors(ListMethods());
  return methods;
}

const Method* FindMethod(std::string_view path) {
  const std::span<const Method> methods = Methods();
  const auto found = std::ranges::lower_bound(methods, path, std::less(), &Method::path);
  return found != methods.end() && found->path == path ? &*found : nullptr;
}

}  // namespace snapgraph
