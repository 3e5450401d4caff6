// When two records are of one target: on resuming, and in a merge.
#pragma once

#include <string>
#include <vector>

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

// The driver with its version, the library or command that was named, and the environment: all
// that a finding's command relies on. It leaves out the Linux release and the order of --env.
std::vector<std::string> target_key(const TargetRecord& target);

// The target's name, with a number such as "#2" if one of the others has it.
std::string free_target_name(const TargetRecord& target, const std::vector<TargetRecord>& others);

}  // namespace clhunt::campaign
