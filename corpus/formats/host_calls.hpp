// Where a host program builds and launches its kernels.
#pragma once

#include "corpus/formats/host_program.hpp"

namespace clhunt::corpus {

struct BuildCall {
  size_t offset = 0;
  std::optional<std::string> options;  // nothing where the program works them out as it runs
};

// Throws InputError, without a position.
std::vector<BuildCall> find_build_calls(HostProgram& host);

// The offset of the first call that launches any kernel, or one with one of these names.
std::optional<size_t> find_launch_call(const HostProgram& host,
                                       const std::vector<std::string>& kernels);

}  // namespace clhunt::corpus
