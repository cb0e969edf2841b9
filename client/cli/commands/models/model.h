#ifndef SNAPGRAPH_CLIENT_CLI_COMMANDS_MODELS_MODEL_H_
#define SNAPGRAPH_CLIENT_CLI_COMMANDS_MODELS_MODEL_H_

#include <span>

#include "client/cli/command.h"

namespace snapgraph::cli {

void PrintModels(std::span<const v1::Model> models, bool json);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_COMMANDS_MODELS_MODEL_H_
