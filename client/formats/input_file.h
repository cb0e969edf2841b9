#ifndef SNAPGRAPH_CLIENT_FORMATS_INPUT_FILE_H_
#define SNAPGRAPH_CLIENT_FORMATS_INPUT_FILE_H_

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

// The bytes of a file or of standard input, unpacked if they are gzip.
class InputFile {
 public:
  // The path "-" is standard input.
  static absl::StatusOr<InputFile> Open(const std::string& path);

  InputFile(InputFile&&) noexcept;
  ~InputFile();

  // The next bytes, valid until the next call; empty at the end. Gzip data must be whole. From a
  // pipe it returns what has come, but the first time at least 4 bytes, which tell the encoding.
  absl::StatusOr<std::string_view> Read();

  // Waits up to `patience` for input, and returns whether Read() has any, or the end, to go on.
  bool Ready(std::chrono::milliseconds patience) const;

  // The share of the file that has been read, where its size is known.
  std::optional<double> fraction_read() const;

 private:
  struct State;
  explicit InputFile(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_FORMATS_INPUT_FILE_H_
