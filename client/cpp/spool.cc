#include "client/cpp/spool.h"

#include <string>

namespace snapgraph {

Spool::Spool() : file_(std::tmpfile(), std::fclose) {}

void Spool::Add(const google::protobuf::Message& message) {
  if (!file_) return;
  const std::string bytes = message.SerializeAsString();
  const size_t size = bytes.size();
  ++count_;
  if (std::fseek(file_.get(), 0, SEEK_END) != 0 ||
      std::fwrite(&size, sizeof size, 1, file_.get()) != 1 ||
      std::fwrite(bytes.data(), 1, size, file_.get()) != size || std::fflush(file_.get()) != 0)
    file_.reset();
}

bool Spool::Replay(google::protobuf::Message& message, absl::FunctionRef<bool()> visit) {
  if (!file_ || std::fseek(file_.get(), 0, SEEK_SET) != 0) return false;
  std::string bytes;
  for (uint64_t i = 0; i < count_; ++i) {
    size_t size = 0;
    if (std::fread(&size, sizeof size, 1, file_.get()) != 1) return false;
    bytes.resize(size);
    if (std::fread(bytes.data(), 1, size, file_.get()) != size || !message.ParseFromString(bytes) ||
        !visit())
      return false;
  }
  return true;
}

}  // namespace snapgraph
