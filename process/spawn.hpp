#pragma once

#include "process/child.hpp"

namespace clhunt::process {

// The descriptors that become the child's standard output, standard error and channel.
struct ChildEnds {
  int out;
  int err;
  int channel;
};

// Starts the command as the leader of a new process group and gives its id. The caller reaps it.
int spawn(const Command& command, ChildEnds ends);

}  // namespace clhunt::process
