#ifndef SNAPGRAPH_STORAGE_GENERATION_H_
#define SNAPGRAPH_STORAGE_GENERATION_H_

#include <atomic>

#include "absl/status/status.h"
#include "base/worker_pool.h"
#include "storage/database.h"
#include "storage/keys.h"

namespace snapgraph {

// Shared by all who read or write under one generation. If the catalog does not refer to it when
// the last of them lets go, its data is erased on the `janitor`. Thread-safe.
class Generation {
 public:
  Generation(GenerationId id, Database& database, WorkerPool& janitor)
      : id_(id), database_(database), janitor_(janitor) {}
  Generation(const Generation&) = delete;
  ~Generation();

  GenerationId id() const { return id_; }
  void set_in_catalog(bool in_catalog) { in_catalog_ = in_catalog; }

 private:
  const GenerationId id_;
  Database& database_;
  WorkerPool& janitor_;
  std::atomic<bool> in_catalog_ = false;
};

// Erases the generations from `first` to before `end`.
absl::Status EraseGenerations(Database& database, GenerationId first, GenerationId end);

// Only logs a failure. The next start tries again.
void TryToEraseGenerations(Database& database, GenerationId first, GenerationId end);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_GENERATION_H_
