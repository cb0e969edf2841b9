#ifndef SNAPGRAPH_BASE_PAUSE_H_
#define SNAPGRAPH_BASE_PAUSE_H_

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace snapgraph {

// Sleeps for this long, unless a stop is requested. Returns whether to go on.
inline bool Pause(const std::stop_token& stop, std::chrono::steady_clock::duration duration) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_PAUSE_H_
