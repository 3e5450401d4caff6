#pragma once

#include <string>
#include <vector>

#include "runner/target.hpp"

namespace clhunt::runner {

// Makes what a driver has said of itself into safe text.
void clean_names(Target& target);

// The devices of one driver, or why it gives none.
Inventory devices_of(const std::string& library, const std::vector<std::string>& environment);

}  // namespace clhunt::runner
