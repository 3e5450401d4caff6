// The machine, container or folder that `--via` reaches.
#pragma once

#include "runner/link/link.hpp"

namespace clhunt::runner::link {

// Safe to share between threads. Each sandbox has a link to itself, and leaves it for the next,
// since a connection costs more than a worker.
class FarSide {
 public:
  explicit FarSide(std::string command) : command_(std::move(command)) {}
  const std::string& command() const { return command_; }

  std::unique_ptr<Link> take_link(const Limits& limits);
  void put_back(std::unique_ptr<Link> link);

  // Their `far` is left for the caller to set.
  Inventory find_targets(const TargetRequest& request, Wanted wanted);
  // Changes whenever the far machine starts.
  std::string boot(const Limits& limits);

 private:
  std::string command_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Link>> idle_;
};

}  // namespace clhunt::runner::link
