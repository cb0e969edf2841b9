#include "storage/bulk/key_spool.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <string>

#include "base/node_key.h"

namespace snapgraph {

static_assert(kMaxKeyBytes <= std::numeric_limits<uint16_t>::max());

// Copies the keys of the ids from `first` to before `end` into `text`, one after another.
absl::Status KeySpool::Gather(std::span<const NodeId> ids, std::span<const uint64_t> starts,
                              size_t first, size_t end, char* text) const {
  constexpr size_t kRun = 256;
  const auto is_wanted = [&](NodeId id) { return first <= id && id < end; };
  std::string keys;
  uint64_t offset = 0;
  for (size_t next = 0; next < ids.size(); next += kRun, offset += keys.size()) {
    const auto run = ids.subspan(next, std::min(kRun, ids.size() - next));
    const auto lengths = std::span(lengths_).subspan(next, run.size());
    keys.resize(std::accumulate(lengths.begin(), lengths.end(), size_t{0}));
    if (std::ranges::none_of(run, is_wanted)) continue;
    SG_RETURN_IF_ERROR(file_.Read(offset, std::as_writable_bytes(std::span(keys))));
    for (size_t i = 0, start = 0; i < run.size(); start += lengths[i++]) {
      if (is_wanted(run[i])) keys.copy(text + (starts[run[i]] - starts[first]), lengths[i], start);
    }
  }
  return absl::OkStatus();
}

// Keys of over 56 bytes on average take more than one pass over the file.
absl::Status KeySpool::Replay(
    std::span<const NodeId> ids,
    absl::FunctionRef<absl::Status(NodeId, std::string_view)> visit) const {
  const uint64_t window = std::max<uint64_t>(56 * ids.size(), 1 << 20);
  std::vector<uint64_t> starts(ids.size() + 1);
  for (size_t i = 0; i < ids.size(); ++i) starts[ids[i] + 1] = lengths_[i];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::string text(std::min(window, starts.back()), '\0');
  for (size_t first = 0, end = 0; first < ids.size(); first = end) {
    end = std::ranges::upper_bound(starts, starts[first] + window) - starts.begin() - 1;
    SG_RETURN_IF_ERROR(Gather(ids, starts, first, end, text.data()));
    for (size_t id = first; id < end; ++id) {
      SG_RETURN_IF_ERROR(visit(static_cast<NodeId>(id),
                               {&text[starts[id] - starts[first]], starts[id + 1] - starts[id]}));
    }
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
