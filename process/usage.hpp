#pragma once

#include <cstddef>
#include <vector>

#include "process/child.hpp"

namespace clhunt::process {

struct Usage {
  Seconds cpu{0};  // of children that have ended, too
  size_t resident_bytes = 0;
  bool is_stopped = false;  // a signal has stopped the first process
};

std::vector<int> children_of(int pid);

// Summed over a process and all its descendants.
Usage usage_of_tree(int pid);

}  // namespace clhunt::process
