#include "base/log.h"

#include <cstdio>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "base/text.h"

namespace snapgraph {

void Log(Severity severity, std::string_view event, std::initializer_list<LogField> fields) {
  std::string line =
      absl::StrFormat("time=%s level=%s event=%s",
                      absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone()),
                      severity == Severity::kError     ? "error"
                      : severity == Severity::kWarning ? "warning"
                                                       : "info",
                      event);
  for (const LogField& field : fields) {
    const std::string value =
        absl::StrReplaceAll(Printable(field.value), {{"\\", "\\\\"}, {"\"", "\\\""}});
    absl::StrAppendFormat(&line, " %s=\"%s\"", field.name, value);
  }
  line += '\n';
  std::fputs(line.c_str(), stderr);  // One call, so that threads' lines do not interleave.
}

}  // namespace snapgraph
