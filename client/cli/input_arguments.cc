#include "client/cli/input_arguments.h"

#include <functional>

#include "absl/strings/str_split.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "formats/graphs/kind_prefixer.h"
#include "formats/tables/key_list.h"

namespace snapgraph::cli {

void AddFileOptions(CLI::App& command, EdgeListOptions& file) {
  using Text = const std::string&;
  const auto add = [&](const char* name, const char* help, const std::function<void(Text)>& set) {
    return command.add_option_function<std::string>(name, set, help);
  };
  add("--kinds", "A,B prefixes the two columns' keys with A: and B:; none takes them as they are",
      [&](Text list) {
        std::vector<std::string>& kinds = file.kinds.emplace();
        if (list != "none") kinds = absl::StrSplit(list, ',');
      });
  command.option_defaults()->group("Layout (worked out unless given)");
  AddTextOptions(command, file);
  add("--columns", "SOURCE,TARGET[,WEIGHT], by name or by place from 1",
      [&](Text list) { file.columns = absl::StrSplit(list, ','); });

  add("--comments", "The characters that start a comment line, or none [#%]",
      [&](Text marks) { file.comment_marks = marks == "none" ? "" : marks; });

  command.option_defaults()->group("Options");
}

void AddLogOptions(CLI::App& command, EdgeListOptions& file, const std::string& time_help,
                   const std::string& event_help) {
  command.add_option("--time", file.time, time_help);
  command.add_option("--event", file.event, event_help);
  command.add_option("--dates", file.dates, "The order in a date such as 03/04/2021 [worked out]")
      ->check(CLI::IsMember({"dmy", "mdy"}));
  command.add_flag("--skip-bad-rows", file.skip_bad_rows,
                   "Pass over the rows that cannot be read, and count them");
}

void AddDropColumns(CLI::App& command, std::optional<std::vector<size_t>>& dropped,
                    const std::string& help) {
  const auto parse = [&dropped](const std::string& list) {
    dropped.emplace();
    if (list == "none") return;
    for (const std::string& place : std::vector<std::string>(absl::StrSplit(list, ','))) {
      dropped->push_back(ParseArgument<size_t>("--drop-columns", place) - 1);
      if (place == "0") throw CLI::ValidationError("--drop-columns", "columns count from 1");
    }
  };
  command.add_option_function<std::string>("--drop-columns", parse, help);
}

void KeyArguments::AddTo(CLI::App& command, const std::string& name, const std::string& help,
                         const std::string& each_help) {
  command.add_option(name, keys, help);
  command.add_option("--each", each, each_help + "; - for standard input");
  command.add_option("--encoding", encoding, "For a file without a byte-order mark [UTF-8]");
}

absl::Status KeyArguments::ForEach(absl::FunctionRef<absl::Status(std::string_view)> visit) const {
  if (keys.empty() != each.has_value())
    return InvalidArgument("name the nodes either by their keys or with --each FILE");
  if (each) {
    bool any = false;
    SG_RETURN_IF_ERROR(ReadKeyList(*each, encoding, [&](std::string_view key) {
      any = true;
      return visit(key);
    }));
    return any ? absl::OkStatus() : NoKeysIn(*each);
  }
  for (const std::string& key : keys) SG_RETURN_IF_ERROR(visit(key));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> KeyArguments::ReadAll() const {
  std::vector<std::string> all;
  SG_RETURN_IF_ERROR(ForEach([&](std::string_view key) {
    all.emplace_back(key);
    return absl::OkStatus();
  }));
  return all;
}

absl::Status KeyArguments::SendInBatches(google::protobuf::RepeatedPtrField<std::string>& batch,
                                         int most, absl::FunctionRef<absl::Status()> send) const {
  size_t bytes = 0;
  SG_RETURN_IF_ERROR(ForEach([&](std::string_view key) -> absl::Status {
    if (batch.size() == most || bytes > kRequestBytes) {
      SG_RETURN_IF_ERROR(send());
      batch.Clear();
      bytes = 0;
    }
    batch.Add()->assign(key);
    bytes += key.size();
    return absl::OkStatus();
  }));
  return send();
}

void PairArguments::AddTo(CLI::App& command) {
  command
      .add_option("A", first, "One node's key; or, alone, an edge list, with - for standard input")
      ->required();
  command.add_option("B", second, "The other node's key");
  AddFileOptions(command, file);
}

absl::StatusOr<std::array<std::string, 2>> PairArguments::Keys() const {
  KindPrefixer prefixer;
  SG_ASSIGN_OR_RETURN(
      const auto keys,
      prefixer.PrefixPair(file.kinds.value_or(std::vector<std::string>()), first, *second));
  return std::array{std::string(keys.first), std::string(keys.second)};
}

}  // namespace snapgraph::cli
