// The units that were begun and never finished.
//
// One that was in flight when the target's machine restarted, or the device stopped answering, may
// have caused that. Its tests run again as suspects, one at a time and with nothing beside them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "campaign/store/store.hpp"

namespace clhunt::campaign {

enum class Standing : uint8_t {
  Clear,
  Accused,  // the machine went down while it was in flight
  Guilty,   // that has happened again, to one of its tests alone
};

// `boot` is that of the target's machine now.
Standing standing_of(const Unit& unit, const std::string& boot);

class UnitQueue {
 public:
  explicit UnitQueue(Store& store);

  // A unit left unfinished, or else a new one without tests.
  Unit next(const std::string& target);
  bool has_suspect(const std::string& target) const;
  // Queues each test of the unit as a suspect.
  void suspect(const Unit& unit);
  // For a unit whose link was lost: it keeps its first `finished` tests, and the others wait. Only
  // the far machine's next boot tells whether it went down.
  void put_back(Unit& unit, size_t finished);

  // Records that the unit is about to run.
  void begin(Unit& unit, const std::string& boot);
  // Records that nothing is in flight, so that a later restart accuses no test.
  void stand_down();

 private:
  Store& store_;
  std::vector<Unit> waiting_;
  std::set<int64_t> begun_;  // in this run, and not put back
  int64_t last_id_ = 0;
};

}  // namespace clhunt::campaign
