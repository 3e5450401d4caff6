#pragma once

#include <cstdint>
#include <string>

namespace clhunt::runner {

// "CL_INVALID_VALUE" for -30.
std::string error_name(int32_t code);

}  // namespace clhunt::runner
