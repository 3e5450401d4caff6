#pragma once

#include <string_view>

namespace clhunt::planted {

// Does what the fault's name says, if it is one of faults.cpp's table.
void misbehave(std::string_view fault);

}  // namespace clhunt::planted
