#include "campaign/fuzz/unit_queue.hpp"

#include <algorithm>

#include "runner/machine_fault.hpp"

namespace clhunt::campaign {

Standing standing_of(const Unit& unit, const std::string& boot) {
  if (unit.boot.empty() || unit.boot == boot) return Standing::Clear;
  return unit.suspect ? Standing::Guilty : Standing::Accused;
}

UnitQueue::UnitQueue(Store& store) : store_(store), waiting_(store.units()) {
  for (const Unit& unit : waiting_) last_id_ = std::max(last_id_, unit.id);
}

Unit UnitQueue::next(const std::string& target) {
  auto found = std::ranges::find_if(
      waiting_, [&](const Unit& unit) { return unit.target == target && unit.suspect; });
  if (found == waiting_.end()) found = std::ranges::find(waiting_, target, &Unit::target);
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

void UnitQueue::put_back(Unit& unit, size_t finished) {
  begun_.erase(unit.id);
  if (finished == unit.tests.size()) return;
  Unit& rest = *waiting_.insert(waiting_.begin(), unit);
  if (finished == 0) return;
  rest.id = ++last_id_;
  rest.tests.erase(rest.tests.begin(), rest.tests.begin() + static_cast<ptrdiff_t>(finished));
  store_.save(rest);
  unit.tests.resize(finished);
}

void UnitQueue::begin(Unit& unit, const std::string& boot) {
  unit.boot = boot;
  begun_.insert(unit.id);
  store_.save(unit);
}

void UnitQueue::stand_down() {
  for (Unit& unit : store_.units()) {
    if (!begun_.contains(unit.id) && unit.boot != runner::current_boot()) continue;
    unit.boot.clear();
    store_.save(unit);
  }
}

}  // namespace clhunt::campaign
