#ifndef SNAPGRAPH_CLIENT_CLI_OUTPUT_EVALUATIONS_H_
#define SNAPGRAPH_CLIENT_CLI_OUTPUT_EVALUATIONS_H_

#include "snapgraph/v1/evaluate.pb.h"

namespace snapgraph::cli {

void PrintEvaluation(const v1::Evaluation& evaluation, bool json);
void PrintTuning(const v1::Tuning& tuning, bool json);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_OUTPUT_EVALUATIONS_H_
