#include "campaign/fuzz/unit_queue.hpp"

#include <algorithm>
#include <fstream>

namespace clhunt::campaign {

std::string current_boot() {
  std::string boot = "unknown";
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  return boot;
}

UnitQueue::UnitQueue(Store& store, std::string boot) : store_(store), boot_(std::move(boot)) {
  const std::vector<Unit> unfinished = store_.units();
  for (const Unit& unit : unfinished) last_id_ = std::max(last_id_, unit.id);
  store_.atomically([&] {
    for (const Unit& unit : unfinished) {
      if (unit.suspect || unit.boot.empty() || unit.boot == boot_) {
        waiting_.push_back(unit);
      } else {
        suspect(unit);
      }
    }
  });
}

Unit UnitQueue::next(const std::string& target) {
  const auto found = std::ranges::find(waiting_, target, &Unit::target);
  if (found == waiting_.end()) return {.id = ++last_id_, .target = target};
  Unit unit = std::move(*found);
  waiting_.erase(found);
  return unit;
}

bool UnitQueue::has_suspect(const std::string& target) const {
  return std::ranges::any_of(
      waiting_, [&](const Unit& unit) { return unit.suspect && unit.target == target; });
}

void UnitQueue::suspect(const Unit& unit) {
  store_.remove(unit);
  for (const StoredTest& test : unit.tests)
    store_.save(waiting_.emplace_back(Unit{++last_id_, unit.target, {test}, "", true}));
}

void UnitQueue::begin(Unit unit) {
  unit.boot = boot_;
  store_.save(unit);
}

void UnitQueue::stand_down() {
  for (Unit& unit : store_.units()) {
    if (unit.boot != boot_) continue;
    unit.boot.clear();
    store_.save(unit);
  }
}

}  // namespace clhunt::campaign
