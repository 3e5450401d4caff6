// Memory that is lent to the driver. It ends at a page that cannot be touched, and all of it
// becomes such pages once the driver must be done with it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <span>

namespace clhunt::runner::worker {

struct Loan {
  std::span<uint8_t> bytes;
  std::span<uint8_t> pages;  // with both guard pages; none if it came from malloc
};

// Safe to use from any thread, the driver's included.
class HostMemory {
 public:
  // Unguarded memory comes from malloc, as an application's would.
  static Loan lend(size_t size, size_t alignment, bool guarded);
  // Ends the run if the driver wrote beside the bytes.
  void take_back(const Loan& loan);

 private:
  std::mutex mutex_;
  std::deque<std::span<uint8_t>> quarantine_;  // addresses that must not be used again yet
};

// Allocates, fills and frees blocks of up to `size` bytes. Ends the run if one has changed.
void churn_heap(size_t size, uint64_t seed);

}  // namespace clhunt::runner::worker
