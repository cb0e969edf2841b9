#ifndef SNAPGRAPH_CLIENT_CLI_LIST_ARGUMENTS_H_
#define SNAPGRAPH_CLIENT_CLI_LIST_ARGUMENTS_H_

#include <string>

#include "client/cli/arguments.h"
#include "proto/attributes.h"

namespace snapgraph::cli {

// Arguments that choose and arrange the nodes of a list. The request must outlive the parsing of
// the command line.

// Takes names that are joined by commas, and may be repeated.
CLI::Option* AddNames(CLI::App& command, const std::string& name, const std::string& help,
                      std::function<void(const std::string&)> add);
void AddNames(CLI::App& command, const std::string& name, const std::string& help,
              google::protobuf::RepeatedPtrField<std::string>& names);

// --filter and --param.
void AddFilter(CLI::App& command, std::string& filter, AttributeMap& parameters);

// --per and --boost.
void AddCapsAndBoosts(CLI::App& command, google::protobuf::Map<std::string, int64_t>& per,
                      google::protobuf::RepeatedPtrField<v1::Boost>& boosts);

// Those first two, and --kind.
template <class Request>
void AddFilterOptions(CLI::App& command, Request& request) {
  command.add_option("--kind", *request.mutable_kind(),
                     "Only nodes of this kind, or of these, as in film,series");
  AddFilter(command, *request.mutable_filter(), *request.mutable_parameters());
}

// All of them, and --fields and --offset.
template <class Request>
void AddListOptions(CLI::App& command, Request& request) {
  AddFilterOptions(command, request);
  AddNames(command, "--fields", "Attributes to show, as in title,price; or '*' for all",
           *request.mutable_fields());
  AddCapsAndBoosts(command, *request.mutable_per(), *request.mutable_boosts());
  AddField(command, "--offset", request, &Request::set_offset,
           "How many results to pass over, for a later page [0]");
}

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_LIST_ARGUMENTS_H_
