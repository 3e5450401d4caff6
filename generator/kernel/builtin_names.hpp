#pragma once

#include <string>
#include <vector>

namespace clhunt::generator {

// The built-ins that features call by name, beside those drawn from the oracle's table.
std::vector<std::string> directly_called_builtins();

}  // namespace clhunt::generator
