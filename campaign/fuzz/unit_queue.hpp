// The units that were begun and never finished.
//
// One that was in flight when the machine restarted, or the device stopped answering, may have
// caused that. Its tests run again as suspects, one at a time and with nothing beside them.
#pragma once

#include <string>
#include <vector>

#include "campaign/store/store.hpp"

namespace clhunt::campaign {

// Changes whenever the machine starts.
std::string current_boot();

class UnitQueue {
 public:
  UnitQueue(Store& store, std::string boot);

  // A unit left unfinished, or else a new one without tests.
  Unit next(const std::string& target);
  bool has_suspect(const std::string& target) const;
  // Queues each test of the unit as a suspect.
  void suspect(const Unit& unit);

  // Whether the machine went down twice while this unit's test was in flight.
  bool is_guilty(const Unit& unit) const {
    return unit.suspect && !unit.boot.empty() && unit.boot != boot_;
  }
  // Records that the unit is about to run.
  void begin(Unit unit);
  // Records that nothing is in flight, so that a later restart accuses no test.
  void stand_down();

 private:
  Store& store_;
  std::string boot_;
  std::vector<Unit> waiting_;
  int64_t last_id_ = 0;
};

}  // namespace clhunt::campaign
