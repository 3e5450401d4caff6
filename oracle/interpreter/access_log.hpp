// Finds data races. Groups run one after another, and so do the work-items of a group between two
// barriers. Time is counted in epochs: a new one starts with each group, and at each barrier that
// fences the address space. Two accesses are ordered if one work-item made both, or if one group
// made them in different epochs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "oracle/interpreter/storage.hpp"

namespace clhunt::oracle::interpreter {

enum class AccessKind : uint8_t { Read, Write, AtomicRead, AtomicWrite };

constexpr bool is_write(AccessKind kind) {
  return kind == AccessKind::Write || kind == AccessKind::AtomicWrite;
}
constexpr bool is_atomic(AccessKind kind) { return kind >= AccessKind::AtomicRead; }

// Stand in for a work-item's number.
inline constexpr uint32_t kSeveralItems = UINT32_MAX;
inline constexpr uint32_t kWholeGroup = UINT32_MAX - 1;  // as for an asynchronous copy

struct Access {
  uint32_t epoch = 0;  // 0 if there was none
  uint32_t item = 0;
  int32_t line : 31 = 0;
  bool is_uncertain : 1 = false;  // whether it happens, or where, depends on an open value
};

struct Moment {
  Access access;
  uint32_t group_start = 0;  // an epoch that precedes all of the group's, and follows the others'
};

constexpr bool is_concurrent(const Access& earlier, const Moment& now) {
  return earlier.epoch != 0 &&
         (earlier.epoch < now.group_start ||
          (earlier.epoch == now.access.epoch && earlier.item != now.access.item));
}

// Leaves in `kept` whichever access is the harder to order a later one after.
constexpr void merge(Access& kept, const Moment& now) {
  if (kept.epoch == 0 || (kept.epoch >= now.group_start && kept.epoch < now.access.epoch)) {
    kept = now.access;
  } else if (kept.epoch == now.access.epoch && kept.item != now.access.item) {
    kept.item = kSeveralItems;
    kept.is_uncertain = kept.is_uncertain || now.access.is_uncertain;
  }
}

struct Conflict {
  AccessKind kind = AccessKind::Read;
  Access access;
};

// The accesses to one object.
class AccessLog {
 public:
  void reset(size_t object_size);

  // An earlier access that races with this one.
  std::optional<Conflict> find_conflict(AccessKind kind, size_t offset, size_t size,
                                        const Moment& now) const;
  void record(AccessKind kind, size_t offset, size_t size, const Moment& now);
  bool was_written(size_t offset, size_t size) const;
  size_t footprint() const { return cell_count_ * sizeof(Access) + pages_.size() * sizeof(void*); }

 private:
  static constexpr int kCoarsestGrain = 7;

  // One access for each 2^grain bytes. The grain is as coarse as the accesses so far allow.
  struct History {
    std::vector<Access> cells;
    int grain = kCoarsestGrain;
  };
  using Page = std::array<History, 4>;  // by AccessKind
  void refine(History& history, int grain);

  std::vector<std::unique_ptr<Page>> pages_;  // null where nothing has happened
  size_t cell_count_ = 0;
  size_t object_size_ = 0;
};

}  // namespace clhunt::oracle::interpreter
