#ifndef SNAPGRAPH_SERVER_GRPC_HEALTH_H_
#define SNAPGRAPH_SERVER_GRPC_HEALTH_H_

#include <mutex>
#include <set>

#include "server/api/admission.h"
#include "server/grpc/raw_services.h"

namespace snapgraph {

inline constexpr const char* kHealthCheckPath = "/grpc.health.v1.Health/Check";
inline constexpr const char* kHealthWatchPath = "/grpc.health.v1.Health/Watch";

// The standard health service. It needs no token, so unlike gRPC's own it limits its watches and
// the size of its requests. Thread-safe.
class HealthService {
 public:
  enum class Stage {
    kServing,
    kUnready,   // Live, but draining, or behind its cluster.
    kStopping,  // Watches end, so that they do not delay the stop.
  };

  // Adds its methods to `services`, which must stop before it or the admission is destroyed.
  HealthService(Admission& admission, RawServices& services);

  void Enter(Stage stage);

 private:
  class Check;
  class Watch;

  Admission& admission_;
  std::mutex mutex_;
  Stage stage_ = Stage::kServing;
  std::set<Watch*> watches_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_HEALTH_H_
