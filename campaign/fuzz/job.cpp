#include "campaign/fuzz/job.hpp"

#include <fmt/core.h>

#include "runner/link/far_side.hpp"

namespace clhunt::campaign {

Scout* Job::scout_for(size_t target) {
  if (!plan.coverage || shared()->without_coverage.contains(target)) {
    scouts.erase(target);
    return nullptr;
  }
  const Path map = coverage_folder(plan.folder, shared()->recorder.record_of(target));
  Scout& scout = scouts.try_emplace(target, plan.targets[target], limits, map).first->second;
  if (!scout.obstacle()) return &scout;

  const Locked locked = shared();
  if (locked->without_coverage.insert(target).second) {
    locked->news.push_back(fmt::format("Fuzzing {} without coverage, since {}",
                                       locked->recorder.name_of(target), *scout.obstacle()));
  }
  scouts.erase(target);
  return nullptr;
}

std::string Job::boot_of(size_t target) const {
  const auto& far = plan.targets[target].far;
  return far ? far->boot(limits) : runner::current_boot();
}

void Job::turn_to(size_t target) {
  for (auto& [other, its_lab] : labs) {
    if (other != target) its_lab.retire_switched_workers();
  }
  for (auto& [other, scout] : scouts) {
    if (other != target) scout.retire_switched_worker();
  }
}

}  // namespace clhunt::campaign
