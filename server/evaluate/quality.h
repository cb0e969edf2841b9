#ifndef SNAPGRAPH_SERVER_EVALUATE_QUALITY_H_
#define SNAPGRAPH_SERVER_EVALUATE_QUALITY_H_

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/work_context.h"
#include "server/evaluate/rankers.h"

namespace snapgraph {

// evaluate.proto documents each field.
struct Quality {
  struct Estimate {
    double value = 0;
    double margin = 0;
  };

  std::string method;
  Estimate hit_rate;
  Estimate recall;
  Estimate ndcg;
  Estimate mrr;
  double coverage = 0;
  size_t lists = 0;
  size_t top = 0;
};

// Pools the quality of one method's lists over any number of splits. One thread at a time.
class QualityMeter {
 public:
  QualityMeter(const VisitLog& log, size_t top)
      : top_(top), items_(log.items), is_listed_(log.key_hashes.size()) {}

  // Asks on the pool. The result does not depend on the number of threads.
  absl::Status Judge(std::span<const Split::Case> cases, const Ranker& rank,
                     const WorkContext& context);

  // There must have been a case.
  Quality Finish(std::string method) const;

 private:
  struct Moments {
    void Add(double value) {
      sum += value;
      squares += value * value;
    }

    double sum = 0;
    double squares = 0;
  };

  void Add(std::span<const NodeId> list, std::span<const NodeId> wanted);

  const size_t top_;
  const size_t items_;
  std::vector<bool> is_listed_;
  size_t lists_ = 0;
  Moments hit_rate_;
  Moments recall_;
  Moments ndcg_;
  Moments mrr_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EVALUATE_QUALITY_H_
