#ifndef SNAPGRAPH_BASE_LOG_H_
#define SNAPGRAPH_BASE_LOG_H_

#include <initializer_list>
#include <string>
#include <string_view>

namespace snapgraph {

enum class Severity { kInfo, kWarning, kError };

struct LogField {
  std::string_view name;
  std::string value;
};

// Writes one logfmt line to standard error. Values are escaped. Node keys do not belong in a log.
void Log(Severity severity, std::string_view event, std::initializer_list<LogField> fields = {});

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_LOG_H_
