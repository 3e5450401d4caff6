#pragma once

#include "process/child.hpp"

namespace clhunt::process {

// The descriptors that become the child's standard output, standard error and channel.
struct ChildEnds {
  int out;
  int err;
  int channel;
};

// A bare name is looked up in PATH, and gives an empty path if it is not there.
std::filesystem::path place_of(const std::filesystem::path& program);

// Starts the command as the leader of a new process group and gives its id. The caller reaps it.
int spawn(const Command& command, ChildEnds ends);

}  // namespace clhunt::process
