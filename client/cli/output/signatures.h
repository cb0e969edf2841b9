#ifndef SNAPGRAPH_CLIENT_CLI_OUTPUT_SIGNATURES_H_
#define SNAPGRAPH_CLIENT_CLI_OUTPUT_SIGNATURES_H_

#include <string>
#include <string_view>

#include "client/cli/output/output.h"

namespace snapgraph::cli {

// An enum value's name as the command line spells it: METHOD_FINGER_DEGREE is "finger-degree".
std::string ChoiceName(const std::string& name, std::string_view prefix);

std::string FormatTime(const google::protobuf::Timestamp& time);

Json ToJson(const v1::Signature& signature);

// `context` comes first in the JSON object. The text has a small curve.
void PrintSignature(const v1::Signature& signature, Json context, bool json);

// `more` is added to the JSON object.
void PrintDistance(double distance, double error, const v1::Signature& first,
                   const v1::Signature& second, bool json, const Json& more = Json::object());

void PrintDistances(const google::protobuf::RepeatedPtrField<v1::GraphDistance>& others,
                    Json context, bool json);

void PrintResult(const v1::JobResult& result, const std::string& graph, bool json);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_OUTPUT_SIGNATURES_H_
