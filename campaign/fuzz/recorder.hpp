// Keeps the records of a running campaign and of its targets: the seeds used, the tests run and the
// time spent. It decides nothing.
#pragma once

#include "campaign/fuzz/plan.hpp"
#include "campaign/store/store.hpp"

namespace clhunt::campaign {

// For one thread at a time. A target is an index into the plan's targets.
class Recorder {
 public:
  // Adds the plan's settings and targets to the folder's records.
  Recorder(const Plan& plan, Store& store, const Records& before);

  const CampaignRecord& campaign() const { return records_.campaign; }
  const Records& records() const { return records_; }  // without the findings
  const TargetRecord& record_of(size_t target) const { return records_.targets[places_[target]]; }
  const std::string& name_of(size_t target) const { return record_of(target).name; }
  // Its name, and those of the targets that the same options chose before the driver's version
  // changed.
  std::vector<std::string> versions_of(size_t target) const;
  bool has_passed_a_test(size_t target) const;
  double seconds_so_far() const;

  // Mutants count for themselves, so that they skip no generated kernel.
  uint64_t next_seed(size_t target, Origin origin = Origin::Generated);
  void note_blocks(size_t target, uint64_t blocks);
  // False if it is on record already.
  bool note_left_out(const LeftOut& left);
  // Saves the target's record, with these added to it.
  void add(size_t target, const Tally& more);
  // Takes a unit that has run off the disk, and keeps how its tests went.
  void end_unit(size_t target, const Unit& unit, const Tally& tally,
                const std::vector<Observation>& observations);
  // `complete` says that the run reached its end, so that the next one gets a whole --time.
  void save_clock(bool complete = false);

 private:
  void open_stream();
  void open_target(const runner::Target& target);

  const Plan& plan_;
  Store& store_;
  Records records_;
  std::vector<size_t> places_;  // of the plan's targets in the records
  size_t leg_ = 0;
  std::chrono::steady_clock::time_point clock_saved_ = std::chrono::steady_clock::now();
};

}  // namespace clhunt::campaign
