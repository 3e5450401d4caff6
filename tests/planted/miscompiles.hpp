// Ten planted miscompiles. They come in pairs whose smallest kernels are made of the same things.
//
//   PLANTED_MISCOMPILES  "all", or names from miscompiles.cpp, separated by commas
//   PLANTED_NO_NAME=1    a switch that cures one of them; switches.json lists these
#pragma once

#include <string>
#include <string_view>

namespace clhunt::planted {

// The source with the wrong code put in.
std::string miscompiled(std::string_view source);

// The options for the real driver, which must be right itself, and so never optimises.
std::string options_for_miscompiled(std::string_view options);

}  // namespace clhunt::planted
