#include "client/cli/list_arguments.h"

#include "absl/strings/str_split.h"
#include "base/text.h"

namespace snapgraph::cli {
namespace {

// Each use of the option is one text.
CLI::Option* AddRepeated(CLI::App& command, const std::string& name, const std::string& help,
                         std::function<void(const std::string&)> add) {
  const auto add_all = [add_one = std::move(add)](const std::vector<std::string>& texts) {
    std::ranges::for_each(texts, add_one);
  };
  return command.add_option_function<std::vector<std::string>>(name, add_all, help)
      ->allow_extra_args(false);
}

std::pair<std::string, std::string> SplitAt(char mark, const std::string& text,
                                            const std::string& option, const char* example) {
  const size_t place = text.find(mark);
  if (place == std::string::npos)
    throw CLI::ValidationError(option,
                               absl::StrFormat("write it as in %s, not %s", example, Quoted(text)));
  return {text.substr(0, place), text.substr(place + 1)};
}

}  // namespace

CLI::Option* AddNames(CLI::App& command, const std::string& name, const std::string& help,
                      std::function<void(const std::string&)> add) {
  return AddRepeated(command, name, help, [add_one = std::move(add)](const std::string& list) {
    for (const absl::string_view each : absl::StrSplit(list, ','))
      add_one(std::string(absl::StripAsciiWhitespace(each)));
  });
}

void AddNames(CLI::App& command, const std::string& name, const std::string& help,
              google::protobuf::RepeatedPtrField<std::string>& names) {
  AddNames(command, name, help, [&names](const std::string& each) { *names.Add() = each; });
}

void AddFilter(CLI::App& command, std::string& filter, AttributeMap& parameters) {
  command.add_option("--filter", filter,
                     R"(Only nodes that pass it, as in 'tag:"horror" AND price < 50')");
  AddRepeated(command, "--param", "NAME=VALUE, for @NAME in a filter; repeat a name for a list",
              [&parameters](const std::string& text) {
                const auto [name, value] = SplitAt('=', text, "--param", "brand=acme");
                parameters[name].mutable_tags()->add_values(value);
              });
}

void AddCapsAndBoosts(CLI::App& command, google::protobuf::Map<std::string, int64_t>& per,
                      google::protobuf::RepeatedPtrField<v1::Boost>& boosts) {
  AddNames(command, "--per", "The most results for each value of a field, as in brand=2",
           [&per](const std::string& text) {
             const auto [field, most] = SplitAt('=', text, "--per", "brand=2");
             per[field] = ParseArgument<int64_t>("--per", most);
           });
  AddRepeated(command, "--boost",
              "FACTOR:FILTER multiplies those nodes' scores, as in '2:on_sale'; may be repeated",
              [&boosts](const std::string& text) {
                const auto [factor, filter] = SplitAt(':', text, "--boost", "'2:price < 20'");
                v1::Boost& boost = *boosts.Add();
                boost.set_factor(ParseArgument<double>("--boost's factor", factor));
                boost.set_filter(filter);
              });
}

}  // namespace snapgraph::cli
