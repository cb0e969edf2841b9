#ifndef SNAPGRAPH_CLIENT_CPP_SPOOL_H_
#define SNAPGRAPH_CLIENT_CPP_SPOOL_H_

#include <google/protobuf/message.h>

#include <cstdint>
#include <cstdio>
#include <memory>

#include "absl/functional/function_ref.h"

namespace snapgraph {

// Keeps an upload's messages in an unnamed file, to send them again. One thread at a time.
class Spool {
 public:
  Spool();

  void Add(const google::protobuf::Message& message);

  // False if it lacks a message, as when the temporary directory is full or read-only.
  bool is_whole() const { return file_ != nullptr; }

  // Reads each into `message`, while `visit` returns true. Returns whether it got through all.
  bool Replay(google::protobuf::Message& message, absl::FunctionRef<bool()> visit);

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  uint64_t count_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_CPP_SPOOL_H_
