#include "runner/link/far_side.hpp"

#include "runner/driver_messages.hpp"
#include "runner/inventory.hpp"

namespace clhunt::runner::link {
namespace {

constexpr size_t kLongestProblem = 4096;

}  // namespace

std::unique_ptr<Link> FarSide::take_link(const Limits& limits) {
  while (true) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) break;
    std::unique_ptr<Link> link = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    if (link->is_usable()) return link;
  }
  return std::make_unique<Link>(command_, limits);
}

void FarSide::put_back(std::unique_ptr<Link> link) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(link));
}

Inventory FarSide::find_targets(const TargetRequest& request, Wanted wanted) {
  std::unique_ptr<Link> link = take_link({});
  auto found = link->ask<Found>(Search{request, wanted}, {});
  put_back(std::move(link));
  if (found.targets.empty() && wanted != Wanted::Installed)
    throw LinkLost("the far side of --via names no target, and no reason");

  Inventory inventory;
  for (FarTarget& far : found.targets) {
    clean_names(inventory.targets.emplace_back(
        Target{std::move(far.backend), request.environment, std::move(far.device),
               std::move(far.driver), std::move(far.version), std::move(far.selector)}));
  }
  for (const std::string& problem : found.problems)
    inventory.problems.push_back(printable(problem, kLongestProblem));
  return inventory;
}

std::string FarSide::boot(const Limits& limits) {
  std::unique_ptr<Link> link = take_link(limits);
  // An idle link may not yet have noticed that the machine has gone.
  link->ask<Started>(Start{}, limits);
  std::string boot = link->boot();
  put_back(std::move(link));
  return boot;
}

}  // namespace clhunt::runner::link
