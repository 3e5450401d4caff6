// Where a host program builds and launches its kernels.
#pragma once

#include "testcase/formats/host_program.hpp"

namespace clhunt::testcase {

struct BuildCall {
  int line = 0;
  std::optional<std::string> options;  // nothing where the program works them out as it runs
};

// Throws InputError, without a position.
std::vector<BuildCall> find_build_calls(HostProgram& host);

// The lines of the first calls that may launch a kernel.
struct LaunchCalls {
  std::optional<int> of_any_kernel;
  std::map<std::string, int> by_method;  // as in `program.blur(queue, ...)`
};

LaunchCalls find_launch_calls(const HostProgram& host);

}  // namespace clhunt::testcase
